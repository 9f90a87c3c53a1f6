package dev.twofold.runtime.codec;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Writes one JSON value.
 *
 * @param <T> what is written
 */
@FunctionalInterface
public interface Encoder<T extends @Nullable Object> {
  /** Writes a value. */
  void write(T value, JsonGenerator json) throws IOException;
}
