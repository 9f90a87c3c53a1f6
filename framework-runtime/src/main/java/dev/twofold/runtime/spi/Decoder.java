package dev.twofold.runtime.spi;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads one JSON value. Keep each decoder in a constant: {@link Event} remembers a decoded value by
 * its decoder's identity.
 *
 * @param <T> what is read
 */
@FunctionalInterface
public interface Decoder<T extends @Nullable Object> {
  /**
   * Reads from the parser's current token, the value's first, up to and including its last. The
   * parser serves many bodies, so its location means nothing and it must not be kept or closed.
   */
  T read(JsonParser parser) throws IOException;
}
