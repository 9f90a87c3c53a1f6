package dev.twofold.runtime.internal.file;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.twofold.runtime.internal.json.JsonScanner;
import dev.twofold.runtime.internal.json.JsonText;
import dev.twofold.runtime.internal.json.Limits;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.model.TwofoldException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads JSON arrays of events, or JSON Lines, one event at a time. */
final class EventFile implements AutoCloseable {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
  private static final String AN_EVENT =
      "Expected an event, which is an object with \"eventType\" and \"streamId\"";

  private enum Place {
    OUTSIDE_ARRAY,
    AFTER_BRACKET,
    AFTER_EVENT,
    AFTER_COMMA
  }

  private final Path file;
  private final FileWindow window;
  private final Envelope envelope = new Envelope();
  private Place place = Place.OUTSIDE_ARRAY;
  private int at;

  EventFile(Path file, int windowSize) {
    this.file = file;
    try {
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        throw new IOException("it is not a regular file");
      }
      window = new FileWindow(file, windowSize);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** Returns the next event, which may still lack its number, or null at the end. */
  @Nullable SourceEvent next() {
    try {
      while (true) {
        byte[] json = window.bytes();
        at = JsonScanner.space(json, at);
        if (json[at] != '{' || place == Place.AFTER_EVENT) {
          if (!passPunctuation()) {
            return null;
          }
        } else if (readEvent(json)) {
          place = place == Place.OUTSIDE_ARRAY ? place : Place.AFTER_EVENT;
          return envelope.event();
        }
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** Returns false if the window had to move first. */
  private boolean readEvent(byte[] json) throws IOException {
    try {
      at = envelope.read(json, at);
      return true;
    } catch (Envelope.Misfit e) {
      throw broken(e.at, String.valueOf(e.getMessage()));
    } catch (JsonScanner.Stop e) {
      if (e.at < window.length() || window.isLast()) {
        throw malformed(e.at);
      }
      if (e.at - at >= Limits.EVENT) {
        throw broken(at, Limits.exceeded("The event", Limits.EVENT));
      }
      slide();
      return false;
    }
  }

  /** Returns false at the end of the file. */
  private boolean passPunctuation() throws IOException {
    byte[] json = window.bytes();
    int markEnd = at + BYTE_ORDER_MARK.length;
    if (markEnd > window.length() && !window.isLast()) {
      slide();
    } else if (json[at] == ',' && place == Place.AFTER_EVENT) {
      pass(Place.AFTER_COMMA);
    } else if (json[at] == '[' && place == Place.OUTSIDE_ARRAY) {
      pass(Place.AFTER_BRACKET);
    } else if (json[at] == ']' && (place == Place.AFTER_EVENT || place == Place.AFTER_BRACKET)) {
      pass(Place.OUTSIDE_ARRAY);
    } else if (Arrays.equals(json, at, markEnd, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length)) {
      // Files that were joined have one each.
      at = markEnd;
    } else if (at == window.length() && place == Place.OUTSIDE_ARRAY) {
      return false;
    } else {
      throw broken(at, misplaced(json[at]));
    }
    return true;
  }

  private String misplaced(byte found) {
    if (at == window.length()) {
      return "The file ends before the ] that closes its array of events";
    } else if (place == Place.AFTER_EVENT) {
      return "Expected a comma or ] after the event";
    } else if (found == ']' && place == Place.AFTER_COMMA) {
      return "JSON allows no comma after the last event";
    } else if (found == ',' && place == Place.OUTSIDE_ARRAY) {
      return "Events with commas between them must be inside [ and ]";
    }
    return found == '/' || found == '#' ? "JSON allows no comments. " + AN_EVENT : AN_EVENT;
  }

  private void pass(Place next) {
    at++;
    place = next;
  }

  private void slide() throws IOException {
    window.slide(at);
    at = 0;
  }

  /** Lets Jackson put into words what is wrong with the current event. */
  private TwofoldException malformed(int stop) throws IOException {
    // Jackson passes over the forbidden spellings of a character.
    String cause = "Invalid UTF-8";
    try (JsonParser json =
        JsonText.FACTORY.createParser(window.bytes(), at, window.length() - at)) {
      do {
        json.nextToken();
        json.finishToken();
      } while (!json.getParsingContext().inRoot()
          && at + json.currentLocation().getByteOffset() <= stop);
    } catch (JsonProcessingException e) {
      cause = JsonText.complaint(e);
    }
    long first = window.line(at);
    long line = window.line(stop);
    return new TwofoldException(
        file
            + ":"
            + line
            + ": "
            + cause
            + (cause.contains("UTF-8") ? ". Is the file saved as UTF-8?" : "")
            + (first == line ? "" : " (in the event that starts on line " + first + ")"));
  }

  double fraction() {
    try {
      return window.fraction(at);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private TwofoldException broken(int index, String cause) throws IOException {
    return new TwofoldException(file + ":" + window.line(index) + ": " + cause);
  }

  private TwofoldException unreadable(IOException e) {
    if (e instanceof NoSuchFileException) {
      return new TwofoldException("The event file " + file + " does not exist", e);
    }
    String cause = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
    return new TwofoldException("Cannot read " + file + ": " + cause, e);
  }

  @Override
  public void close() {
    try {
      window.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
