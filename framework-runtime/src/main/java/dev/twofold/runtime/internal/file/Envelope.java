package dev.twofold.runtime.internal.file;

import static dev.twofold.runtime.internal.json.JsonScanner.colon;
import static dev.twofold.runtime.internal.json.JsonScanner.expect;
import static dev.twofold.runtime.internal.json.JsonScanner.space;
import static dev.twofold.runtime.internal.json.JsonScanner.string;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.ethlo.time.DateTime;
import com.ethlo.time.ITU;
import com.ethlo.time.TimezoneOffset;
import dev.twofold.runtime.internal.json.JsonScanner;
import dev.twofold.runtime.internal.json.Spelling;
import dev.twofold.runtime.model.SourceEvent;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads the objects of an event file, one after another, leaving their bodies as bytes. */
final class Envelope {
  private static final byte[] NONE = {};
  private static final Key[] KEYS = Key.values();

  private enum Key {
    STREAM_ID("streamId", "a string"),
    EVENT_TYPE("eventType", "a string"),
    DATA("data", "JSON"),
    METADATA("metadata", "JSON"),
    SEQUENCE_NUMBER("sequenceNumber", "a whole number from 0"),
    EVENT_ID("eventId", "a UUID"),
    CREATED("created", "a time such as 2026-01-31T09:00:00Z");

    final String text;
    final String expected;

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes it.
    final Spelling spelling;

    Key(String text, String expected) {
      this.text = text;
      this.expected = expected;
      spelling = new Spelling(text);
    }
  }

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
      Key key = usualKey(json, at);
      int keyEnd = key != null ? at + key.spelling.length() : string(json, at);
      int from = colon(json, keyEnd);
      int to = scanner.value(json, from);
      int next = space(json, to);
      // Only what follows a number shows that it is whole.
      more = json[next] != '}';
      next = more ? space(json, expect(json, next, ',')) : next;
      if (json[from] != 'n') {
        key = key != null ? key : named(strings.name(json, at, keyEnd), from);
        if (key != null) {
          take(key, json, from, to);
        }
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

  private static @Nullable Key usualKey(byte[] json, int at) {
    for (Key key : KEYS) {
      if (key.spelling.isAt(json, at)) {
        return key;
      }
    }
    return null;
  }

  /** Passing over a miscased key would quietly give an event with no body, or the wrong time. */
  private static @Nullable Key named(String name, int at) throws Misfit {
    for (Key key : KEYS) {
      if (key.text.equals(name)) {
        return key;
      }
      if (key.text.equalsIgnoreCase(name)) {
        throw new Misfit(at, "Write \"" + key.text + "\", not \"" + name + "\"");
      }
    }
    return null;
  }

  private void take(Key key, byte[] json, int from, int to) throws Misfit {
    try {
      switch (key) {
        case STREAM_ID -> stream = strings.text(json, requireString(json, from), to);
        case EVENT_TYPE -> type = strings.name(json, requireString(json, from), to);
        case DATA -> body = raw(json, from, to);
        case METADATA -> metadata = raw(json, from, to);
        case SEQUENCE_NUMBER -> number = sequenceNumber(text(json, from, to));
        case EVENT_ID -> id = UUID.fromString(text(json, from, to));
        case CREATED -> created = time(text(json, from, to));
      }
    } catch (IllegalArgumentException | DateTimeException _) {
      throw new Misfit(from, "\"" + key.text + "\" must be " + key.expected);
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
