package dev.twofold.runtime.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An event as its source holds it. The arrays are shared, not copied: do not change them.
 *
 * @param sequenceNumber its number in its stream, counted from 0
 * @param body JSON in UTF-8, or empty
 * @param metadata JSON in UTF-8, or empty
 */
@SuppressWarnings("ArrayRecordComponent") // A copy of each body would slow every replay.
public record SourceEvent(
    String streamId,
    String eventType,
    long sequenceNumber,
    UUID eventId,
    Instant created,
    byte[] body,
    byte[] metadata) {
  /** The id of an event that was given none. */
  public static final UUID DEFAULT_ID = new UUID(0, 0);

  /** The time of an event that was given none. It is fixed, so that replays agree. */
  public static final Instant DEFAULT_CREATED = Instant.parse("2026-01-01T00:00:00Z");

  /** Returns an event with the default id and time, and no metadata. */
  public static SourceEvent of(
      String streamId, String eventType, long sequenceNumber, String body) {
    return new SourceEvent(
        streamId,
        eventType,
        sequenceNumber,
        DEFAULT_ID,
        DEFAULT_CREATED,
        body.getBytes(UTF_8),
        new byte[0]);
  }

  /** Returns the body as text. */
  public String bodyText() {
    return new String(body, UTF_8);
  }

  /** Returns the metadata as text. */
  public String metadataText() {
    return new String(metadata, UTF_8);
  }

  /** Returns the number of bytes in the body and the metadata. */
  public int size() {
    return body.length + metadata.length;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SourceEvent that
        && streamId.equals(that.streamId)
        && eventType.equals(that.eventType)
        && sequenceNumber == that.sequenceNumber
        && eventId.equals(that.eventId)
        && created.equals(that.created)
        && Arrays.equals(body, that.body)
        && Arrays.equals(metadata, that.metadata);
  }

  @Override
  public int hashCode() {
    return Objects.hash(streamId, sequenceNumber, eventId);
  }

  @Override
  public String toString() {
    return sequenceNumber + "@" + streamId + " " + eventType;
  }
}
