package dev.twofold.runtime.internal.encode;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.twofold.runtime.internal.json.JsonText;
import dev.twofold.runtime.internal.json.Limits;
import dev.twofold.runtime.model.TwofoldException;
import org.jspecify.annotations.Nullable;

/**
 * Encodes many states with one generator. A very large one is measured before it is given memory,
 * so one that is past the limit is refused even on a heap that could not hold its JSON.
 */
public final class StateWriter {
  /** KurrentDB's largest state is written in one pass. */
  private static final int ONE_PASS = 16 << 20;

  /** Writes one value. */
  @FunctionalInterface
  public interface Encoder<T> {
    void write(T value, JsonGenerator json) throws Exception;
  }

  private final BoundedBuffer buffer = buffer(256, ONE_PASS);
  private @Nullable JsonGenerator idle;

  /** Returns a value's JSON in UTF-8. */
  public <T> byte[] write(T value, Encoder<T> encoder) throws Exception {
    // A generator that fails is in the middle of a value, so it is only put back after a success.
    JsonGenerator json =
        idle == null ? JsonText.FACTORY.createGenerator(buffer).setRootValueSeparator(null) : idle;
    idle = null;
    buffer.clear();
    encoder.write(value, json);
    json.flush();
    idle = json;
    return buffer.size() <= ONE_PASS ? buffer.copy() : writeMeasured(value, encoder);
  }

  private <T> byte[] writeMeasured(T value, Encoder<T> encoder) throws Exception {
    BoundedBuffer exact = buffer(buffer.size(), Limits.STATE);
    try (JsonGenerator json = JsonText.FACTORY.createGenerator(exact)) {
      encoder.write(value, json);
    }
    return exact.finish();
  }

  private static BoundedBuffer buffer(int expected, int room) {
    return new BoundedBuffer(
        expected,
        room,
        Limits.STATE,
        () -> new TwofoldException(Limits.exceeded("The state's JSON", Limits.STATE)));
  }
}
