package dev.twofold.runtime.spi;

import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Takes what a handler does beside changing its state. Nothing is kept of an event that fails. */
public interface Effects {
  /**
   * Emits an event whose body and metadata are JSON in UTF-8. The arrays are kept, not copied.
   *
   * @throws IllegalArgumentException if the stream or the type is blank
   */
  void emit(String stream, String type, byte[] body, byte @Nullable [] metadata);

  /**
   * Emits a link to the current event.
   *
   * @throws IllegalArgumentException if the stream is blank
   */
  void link(String stream, byte @Nullable [] metadata);

  /** Writes a line to the log. */
  void log(String text);

  /** Drops the current partition once the event has been handled. */
  void remove();

  /** Returns the checkpoint's transaction. Only for {@link ProjectionDefinition#usesSql()}. */
  default Handle sql() {
    throw new UnsupportedOperationException("There is no database");
  }
}
