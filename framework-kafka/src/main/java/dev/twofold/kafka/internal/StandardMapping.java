package dev.twofold.kafka.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twofold.runtime.model.SourceEvent;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Reads a record's headers by whichever convention they follow. */
public final class StandardMapping {
  static final String TYPE = "eventType";
  static final String ID = "eventId";
  static final String METADATA = "metadata";

  private static final String KURRENT_STREAM = "esdb-record-stream-id";
  private static final String KURRENT_METADATA = "esdb-record-headers-";
  private static final String CLOUD = "ce_";
  private static final byte[] EMPTY = {};
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /** Why a record is no event. */
  static final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    /** Empty if it is not known. */
    final String stream;

    Refusal(String stream, String reason) {
      super(reason);
      this.stream = stream;
    }
  }

  private final ConsumerRecord<byte[], byte[]> record;
  private final Header[] headers;
  private String stream = "";

  private StandardMapping(ConsumerRecord<byte[], byte[]> record) {
    this.record = record;
    headers = record.headers().toArray();
  }

  public static SourceEvent map(ConsumerRecord<byte[], byte[]> record) throws Exception {
    return new StandardMapping(record).event();
  }

  private SourceEvent event() throws Refusal, IOException {
    if (header(TYPE) == null && header(KURRENT_STREAM) != null) {
      return fromKurrentSink();
    }
    if (header(TYPE) == null && header("ce_type") != null) {
      return fromCloudEvent();
    }
    stream = required(record.key(), "its key");
    byte[] type = header(TYPE);
    if (type == null && record.value() == null) {
      return event("$streamDeleted", record.offset(), id(ID, ""), timestamp(), EMPTY);
    }
    byte[] metadata = header(METADATA);
    return event(
        required(type, "its header eventType"),
        record.offset(),
        id(ID, ""),
        timestamp(),
        metadata != null ? metadata : metadata("", name -> !name.equals(TYPE) && !name.equals(ID)));
  }

  private SourceEvent fromCloudEvent() throws Refusal, IOException {
    byte[] subject = header("ce_subject");
    stream = subject == null ? required(record.key(), "its key") : required("ce_subject");
    // An id is unique only within its source.
    UUID id = id("ce_id", header("ce_source") == null ? "" : required("ce_source") + " ");
    return event(
        required("ce_type"), record.offset(), id, time("ce_time"), metadata(CLOUD, _ -> true));
  }

  private SourceEvent fromKurrentSink() throws Refusal, IOException {
    stream = required(KURRENT_STREAM);
    String revision = "esdb-record-stream-revision";
    try {
      return event(
          required("esdb-record-schema-subject"),
          header(revision) == null ? record.offset() : Long.parseLong(required(revision)),
          id("esdb-record-id", ""),
          time("esdb-record-timestamp"),
          metadata(
              KURRENT_METADATA,
              name -> !name.startsWith("esdb-") || name.startsWith(KURRENT_METADATA)));
    } catch (NumberFormatException _) {
      throw new Refusal(stream, "its header " + revision + " is not a whole number");
    }
  }

  private SourceEvent event(String type, long number, UUID id, Instant created, byte[] metadata) {
    return new SourceEvent(
        stream,
        type,
        number,
        id,
        created,
        record.value() == null ? EMPTY : record.value(),
        metadata);
  }

  private UUID id(String name, String scope) {
    byte[] given = header(name);
    if (given == null) {
      return new UUID(
          ((long) record.topic().hashCode() << Integer.SIZE) | record.partition(), record.offset());
    }
    String text = new String(given, ISO_8859_1);
    return UUID_TEXT.matcher(text).matches()
        ? UUID.fromString(text)
        : UUID.nameUUIDFromBytes((scope + text).getBytes(UTF_8));
  }

  private Instant timestamp() {
    return record.timestamp() < 0
        ? SourceEvent.DEFAULT_CREATED
        : Instant.ofEpochMilli(record.timestamp());
  }

  private Instant time(String name) throws Refusal {
    try {
      return header(name) == null ? timestamp() : OffsetDateTime.parse(required(name)).toInstant();
    } catch (DateTimeException _) {
      throw new Refusal(
          stream, "its header " + name + " is not a time such as 2026-01-31T12:00:00Z");
    }
  }

  /**
   * Returns the chosen headers that hold text as a JSON object, with a prefix taken off their
   * names.
   */
  private byte[] metadata(String prefix, Predicate<String> chosen) throws IOException {
    Map<String, String> entries = null;
    for (Header header : headers) {
      String name = header.key();
      String text = chosen.test(name) && header.value() != null ? text(header.value()) : null;
      if (text != null) {
        entries = entries == null ? new LinkedHashMap<>() : entries;
        entries.put(name.startsWith(prefix) ? name.substring(prefix.length()) : name, text);
      }
    }
    return entries == null ? EMPTY : JSON.writeValueAsBytes(entries);
  }

  private byte @Nullable [] header(String name) {
    for (int i = headers.length - 1; i >= 0; i--) {
      if (headers[i].key().equals(name)) {
        return headers[i].value();
      }
    }
    return null;
  }

  private String required(String name) throws Refusal {
    return required(header(name), "its header " + name);
  }

  private String required(byte @Nullable [] bytes, String what) throws Refusal {
    if (bytes == null || bytes.length == 0) {
      throw new Refusal(stream, what + " is missing");
    }
    String text = text(bytes);
    if (text == null) {
      throw new Refusal(stream, what + " is not UTF-8 text");
    }
    return text;
  }

  /** Returns null for bytes that are not UTF-8: mending them could merge two streams. */
  private static @Nullable String text(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    return text.indexOf(0xFFFD) < 0 || Arrays.equals(text.getBytes(UTF_8), bytes) ? text : null;
  }
}
