package dev.twofold.runtime.spi;

import java.io.IOException;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An event as a {@link Handler} sees it: a view that is valid only during the call. Its body and
 * metadata stay bytes until they are asked for.
 */
public interface Event {
  /** Returns the stream's name; for a deletion, the name of the deleted stream. */
  String streamId();

  /** Returns the event's type. */
  String eventType();

  /** Returns the event's number in its stream. */
  long sequenceNumber();

  /** Returns the event's id. */
  UUID eventId();

  /** Returns when the event was written. */
  Instant created();

  /** Returns the partition's key; empty when unpartitioned and in {@link Handler#partition}. */
  String partition();

  /**
   * Decodes the body, reading an empty one as <code>{}</code>. Asking again with the same decoder,
   * also in a later call for this event, gives the same object without decoding.
   *
   * @throws IOException if the body is not exactly one JSON value
   */
  <T extends @Nullable Object> T body(Decoder<T> decoder) throws IOException;

  /**
   * Decodes the metadata as {@link #body} does the body. It gives null, without calling the
   * decoder, if the metadata is empty or JSON's null.
   */
  <T extends @Nullable Object> @Nullable T metadata(Decoder<T> decoder) throws IOException;
}
