package dev.twofold.runtime.internal.file;

import static dev.twofold.runtime.internal.file.JsonScanner.colon;
import static dev.twofold.runtime.internal.file.JsonScanner.expect;
import static dev.twofold.runtime.internal.file.JsonScanner.space;
import static dev.twofold.runtime.internal.file.JsonScanner.string;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.ethlo.time.DateTime;
import com.ethlo.time.ITU;
import com.ethlo.time.TimezoneOffset;
import dev.twofold.runtime.model.SourceEvent;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;

/** Reads the objects of an event file, one after another, leaving their bodies as bytes. */
final class Envelope {
  private static final byte[] NONE = {};
  private static final List<String> KEYS =
      List.of("streamId", "eventType", "data", "metadata", "sequenceNumber", "eventId", "created");

  /** The JSON at an index is well formed, but is not what an event has. */
  static final class Misfit extends Exception {
    private static final long serialVersionUID = 1;
    final int at;

    Misfit(int at, String cause) {
      super(cause);
      this.at = at;
    }
  }

  private final JsonScanner scanner = new JsonScanner();
  private final JsonStrings strings = new JsonStrings();

  private String stream = "";
  private String type = "";
  private long number;
  private UUID id = SourceEvent.DEFAULT_ID;
  private Instant created = SourceEvent.DEFAULT_CREATED;
  private byte[] body = NONE;
  private byte[] metadata = NONE;

  /** Reads the object that starts at an index, and returns the index after it. */
  int read(byte[] json, int start) throws JsonScanner.Stop, Misfit {
    stream = "";
    type = "";
    number = -1;
    id = SourceEvent.DEFAULT_ID;
    created = SourceEvent.DEFAULT_CREATED;
    body = NONE;
    metadata = NONE;
    int at = space(json, start + 1);
    for (boolean more = json[at] != '}'; more; ) {
      int keyEnd = string(json, at);
      int from = colon(json, keyEnd);
      int to = scanner.value(json, from);
      int next = space(json, to);
      // Only what follows a number shows that it is whole.
      more = json[next] != '}';
      next = more ? space(json, expect(json, next, ',')) : next;
      if (json[from] != 'n') {
        take(strings.name(json, at, keyEnd), json, from, to);
      }
      at = next;
    }
    if (stream.isEmpty() || type.isEmpty()) {
      throw new Misfit(
          start, "The event has no \"" + (type.isEmpty() ? "eventType" : "streamId") + "\"");
    }
    return at + 1;
  }

  /** Returns the event that was read. Its number is negative if it was given none. */
  SourceEvent event() {
    return new SourceEvent(stream, type, number, id, created, body, metadata);
  }

  private void take(String key, byte[] json, int from, int to) throws Misfit {
    try {
      switch (key) {
        case "streamId" -> stream = strings.text(json, requireString(json, from), to);
        case "eventType" -> type = strings.name(json, requireString(json, from), to);
        case "data" -> body = raw(json, from, to);
        case "metadata" -> metadata = raw(json, from, to);
        case "sequenceNumber" -> number = sequenceNumber(text(json, from, to));
        case "eventId" -> id = UUID.fromString(text(json, from, to));
        case "created" -> created = time(text(json, from, to));
        default -> refuseMiscased(key, from);
      }
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new Misfit(from, "\"" + key + "\" must be " + expected(key));
    }
  }

  private static String expected(String key) {
    return switch (key) {
      case "sequenceNumber" -> "a whole number from 0";
      case "eventId" -> "a UUID";
      case "created" -> "a time such as 2026-01-31T09:00:00Z";
      default -> "a string";
    };
  }

  /** Passing over a miscased key would quietly give an event with no body, or the wrong time. */
  private static void refuseMiscased(String key, int at) throws Misfit {
    for (String known : KEYS) {
      if (known.equalsIgnoreCase(key)) {
        throw new Misfit(at, "Write \"" + known + "\", not \"" + key + "\"");
      }
    }
  }

  private static int requireString(byte[] json, int at) {
    if (json[at] != '"') {
      throw new IllegalArgumentException();
    }
    return at;
  }

  private String text(byte[] json, int from, int to) {
    return json[from] == '"'
        ? strings.text(json, from, to)
        : new String(json, from, to - from, UTF_8);
  }

  /** A string is the body's text. Anything else is the body itself. */
  private byte[] raw(byte[] json, int from, int to) {
    return json[from] == '"' ? strings.bytes(json, from, to) : Arrays.copyOfRange(json, from, to);
  }

  private static long sequenceNumber(String text) {
    long number = Long.parseLong(text);
    if (number < 0) {
      throw new NumberFormatException();
    }
    return number;
  }

  /** A time without an offset is in UTC. The JDK's parser takes longer than the whole event. */
  private static Instant time(String text) {
    int sign = text.length() - "+0100".length();
    // The offset that strftime's %z writes has no colon.
    boolean compact = sign > "2026-01-31".length() && "+-".indexOf(text.charAt(sign)) >= 0;
    DateTime time =
        ITU.parseLenient(compact ? new StringBuilder(text).insert(sign + 3, ':').toString() : text);
    return time.toLocalDatetime()
        .toInstant(time.getOffset().map(TimezoneOffset::toZoneOffset).orElse(ZoneOffset.UTC));
  }
}
