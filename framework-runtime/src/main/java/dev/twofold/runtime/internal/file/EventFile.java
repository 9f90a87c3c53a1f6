package dev.twofold.runtime.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.twofold.runtime.internal.json.JsonText;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.model.TwofoldException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** Parses a JSON array of events, or JSON Lines, one event at a time. */
final class EventFile implements AutoCloseable {
  private static final byte[] NONE = {};
  private static final JsonFactory DETECTING =
      JsonText.FACTORY.rebuild().enable(JsonFactory.Feature.CHARSET_DETECTION).build();

  private final Path file;
  private final long size;
  private final RecordingInput input;
  private final JsonParser json;
  private final StreamNumbers numbers = new StreamNumbers();
  private String lastType = "";

  EventFile(Path file) {
    this.file = file;
    try {
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        throw new IOException("it is not a regular file");
      }
      size = Files.size(file);
      input = new RecordingInput(asUtf8(file));
      json = DETECTING.createParser(input);
    } catch (NoSuchFileException e) {
      throw new TwofoldException("The event file " + file + " does not exist", e);
    } catch (AccessDeniedException e) {
      throw new TwofoldException("Cannot read " + file + ": permission denied", e);
    } catch (IOException e) {
      throw new TwofoldException("Cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  /** Jackson reads UTF-16 and UTF-32 through a reader, but bodies are cut out as bytes. */
  private static InputStream asUtf8(Path file) throws IOException {
    JsonParser probe = DETECTING.createParser(Files.newInputStream(file));
    if (probe.getInputSource() instanceof Reader text) {
      return ReaderInputStream.builder().setReader(text).setCharset(UTF_8).get();
    }
    probe.close();
    return Files.newInputStream(file);
  }

  /** Returns the next event, or null at the end. */
  @Nullable SourceEvent next() {
    try {
      JsonToken token = json.nextToken();
      while (token == JsonToken.END_ARRAY
          || (token == JsonToken.START_ARRAY && json.getParsingContext().getNestingDepth() == 1)) {
        token = json.nextToken();
      }
      if (token != null && token != JsonToken.START_OBJECT) {
        throw broken("Expected an event, which is an object with \"eventType\" and \"streamId\"");
      }
      return token == null ? null : event();
    } catch (JsonProcessingException e) {
      String complaint = JsonText.complaint(e);
      throw broken(
          json.currentLocation().getLineNr(),
          complaint.contains("UTF-8") ? complaint + ". Is the file saved as UTF-8?" : complaint);
    } catch (IOException e) {
      throw broken(String.valueOf(e.getMessage()));
    }
  }

  private SourceEvent event() throws IOException {
    JsonLocation start = json.currentTokenLocation();
    input.keepFrom(start.getByteOffset());
    String stream = "";
    String type = "";
    long number = -1;
    UUID id = SourceEvent.DEFAULT_ID;
    Instant created = SourceEvent.DEFAULT_CREATED;
    byte[] body = NONE;
    byte[] metadata = NONE;
    for (String key; (key = json.nextFieldName()) != null; ) {
      if (json.nextToken() == JsonToken.VALUE_NULL) {
        continue;
      }
      switch (key) {
        case "streamId" -> stream = text(key);
        case "eventType" -> type = text(key);
        case "data" -> body = raw();
        case "metadata" -> metadata = raw();
        case "sequenceNumber" ->
            number = parsed(key, "a whole number from 0", EventFile::sequenceNumber);
        case "eventId" -> id = parsed(key, "a UUID", UUID::fromString);
        case "created" ->
            created = parsed(key, "a time such as 2026-01-31T09:00:00Z", EventFile::time);
        default -> skipUnknown(key);
      }
    }
    if (stream.isEmpty() || type.isEmpty()) {
      throw broken(
          start.getLineNr(),
          "The event has no \"" + (type.isEmpty() ? "eventType" : "streamId") + "\"");
    }
    lastType = type.equals(lastType) ? lastType : type;
    return new SourceEvent(
        stream, lastType, numbers.next(stream, number), id, created, body, metadata);
  }

  /** Passing over a miscased key would quietly give an event with no body, or the wrong time. */
  private void skipUnknown(String key) throws IOException {
    for (String known :
        List.of(
            "streamId", "eventType", "data", "metadata", "sequenceNumber", "eventId", "created")) {
      if (known.equalsIgnoreCase(key)) {
        throw broken("Write \"" + known + "\", not \"" + key + "\"");
      }
    }
    json.skipChildren();
  }

  private String text(String key) throws IOException {
    if (!json.hasToken(JsonToken.VALUE_STRING)) {
      throw broken("\"" + key + "\" must be a string");
    }
    return json.getText();
  }

  /** A string is the body's text. Anything else is the body itself. */
  private byte[] raw() throws IOException {
    if (json.currentToken().isScalarValue()) {
      return json.getText().getBytes(UTF_8);
    }
    long from = json.currentTokenLocation().getByteOffset();
    json.skipChildren();
    return input.slice(from, json.currentLocation().getByteOffset());
  }

  private <T> T parsed(String key, String expected, Function<String, T> parser) throws IOException {
    try {
      return parser.apply(json.getText());
    } catch (IllegalArgumentException | DateTimeException e) {
      throw broken("\"" + key + "\" must be " + expected);
    }
  }

  private static long sequenceNumber(String text) {
    long number = Long.parseLong(text);
    if (number < 0) {
      throw new NumberFormatException();
    }
    return number;
  }

  /** A time without an offset is in UTC. */
  private static Instant time(String text) {
    TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parse(text);
    return time.isSupported(ChronoField.INSTANT_SECONDS)
        ? Instant.from(time)
        : LocalDateTime.from(time).toInstant(ZoneOffset.UTC);
  }

  double fraction() {
    return Math.min(1, (double) json.currentLocation().getByteOffset() / Math.max(1, size));
  }

  private TwofoldException broken(String cause) {
    return broken(json.currentTokenLocation().getLineNr(), cause);
  }

  private TwofoldException broken(int line, String cause) {
    return new TwofoldException(file + ":" + line + ": " + cause);
  }

  @Override
  public void close() {
    try {
      json.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
