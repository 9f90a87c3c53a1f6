package dev.twofold.runtime.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.twofold.runtime.model.TwofoldException;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/** Encodes many JSON values with one generator. */
public final class ValueWriter {
  /** Writes one value. */
  @FunctionalInterface
  public interface Encoder<T> {
    void write(T value, JsonGenerator json) throws Exception;
  }

  private final ByteArrayOutputStream bytes =
      new ByteArrayOutputStream() {
        @Override
        public synchronized void write(byte[] more, int start, int length) {
          if (count > Limits.STATE - length) {
            throw new TwofoldException(Limits.exceeded("The state's JSON", Limits.STATE));
          }
          super.write(more, start, length);
        }
      };
  private @Nullable JsonGenerator idle;

  /** Returns a value's JSON in UTF-8. */
  public <T> byte[] write(T value, Encoder<T> encoder) throws Exception {
    // A generator that fails is in the middle of a value, so it is only put back after a success.
    JsonGenerator json =
        idle == null ? JsonText.FACTORY.createGenerator(bytes).setRootValueSeparator(null) : idle;
    idle = null;
    bytes.reset();
    encoder.write(value, json);
    json.flush();
    idle = json;
    return bytes.toByteArray();
  }
}
