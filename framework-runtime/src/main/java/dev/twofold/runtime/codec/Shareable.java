package dev.twofold.runtime.codec;

import com.fasterxml.jackson.core.JsonParser;
import dev.twofold.runtime.spi.Decoder;
import java.io.IOException;

/**
 * Reads a record in which nothing can be changed, so that one object can serve many projections.
 *
 * @param <T> the record
 * @param decoder reads the fields that one projection needs
 */
public record Shareable<T>(Class<?> type, Decoder<T> decoder) implements Decoder<T> {
  private static final ScopedValue<Boolean> WHOLE = ScopedValue.newInstance();

  @Override
  public T read(JsonParser json) throws IOException {
    return decoder.read(json);
  }

  /** Reads every field, at any depth, whether or not this projection needs it. */
  public T readWhole(JsonParser json) throws IOException {
    return ScopedValue.where(WHOLE, true).call(() -> decoder.read(json));
  }

  static boolean isReadingWhole() {
    return WHOLE.isBound();
  }
}
