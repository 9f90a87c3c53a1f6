package dev.twofold.annotations;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The event that is being handled, and what a handler can do beside changing its state. It is valid
 * only until the handler returns.
 */
public interface Context {
  /** Returns the name of the event's stream. */
  String streamId();

  /** Returns the stream's name before its first {@code -}, or the whole name if it has none. */
  String category();

  /** Returns the stream's name after its first {@code -}, or the whole name if it has none. */
  String id();

  /** Returns the event's type. */
  String eventType();

  /** Returns the event's number in its stream, counted from 0. */
  long sequenceNumber();

  /** Returns the event's id. */
  UUID eventId();

  /** Returns when the event was written. */
  Instant created();

  /**
   * Returns the key of the current partition; empty when unpartitioned and inside {@link
   * PartitionBy}.
   */
  String partition();

  /** Emits an event whose type is the simple name of the body's class. */
  void emit(String stream, Object body);

  /**
   * Emits an event. The body is a record, a class, a map, a collection or {@link Json}, and is
   * written as it is at this moment.
   */
  void emit(String stream, String type, Object body);

  /** Emits an event with metadata: a record or a map, whose null entries are left out. */
  void emit(String stream, String type, Object body, @Nullable Object metadata);

  /** Writes a link to the current event into a stream. */
  void linkTo(String stream);

  /** Writes a link with metadata: a record or a map, whose null entries are left out. */
  void linkTo(String stream, @Nullable Object metadata);

  /** Writes a line to the log of whatever runs the projection. */
  void log(String text);

  /** Drops the partition when the handler returns. Its next event starts it afresh. */
  void remove();
}
