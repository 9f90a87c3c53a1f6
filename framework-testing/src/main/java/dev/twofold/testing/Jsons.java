package dev.twofold.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twofold.runtime.codec.Output;
import dev.twofold.runtime.internal.encode.StateWriter;
import dev.twofold.testing.internal.host.Documents;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The JSON of the values that a test passes in. */
final class Jsons {
  private Jsons() {}

  /** Returns a string as it is, and writes any other value. */
  static String text(@Nullable Object value) {
    return value instanceof String json ? json : written(value);
  }

  static String written(@Nullable Object value) {
    try {
      return new String(new StateWriter().write(Optional.ofNullable(value), Output::write), UTF_8);
    } catch (Exception e) {
      throw new IllegalArgumentException(
          value + " cannot be written as JSON: " + e.getMessage(), e);
    }
  }

  static JsonNode tree(@Nullable Object value) {
    String json = text(value);
    return Documents.tryParse(json)
        .orElseThrow(() -> new IllegalArgumentException("This is not JSON: " + json));
  }
}
