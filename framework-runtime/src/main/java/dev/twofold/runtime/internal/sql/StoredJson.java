package dev.twofold.runtime.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twofold.runtime.internal.json.JsonText;
import dev.twofold.runtime.model.TwofoldException;
import java.io.UncheckedIOException;

/** The JSON in our own bookkeeping columns. Its shape is part of the stored format. */
final class StoredJson {
  private static final ObjectMapper MAPPER = new ObjectMapper(JsonText.FACTORY.copy());

  private StoredJson() {}

  static String write(Object value) {
    try {
      // Through bytes, which escapes lone surrogates.
      return new String(MAPPER.writeValueAsBytes(value), UTF_8);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static <T> T read(String json, Class<T> type) {
    try {
      return MAPPER.readValue(json, type);
    } catch (JsonProcessingException e) {
      throw new TwofoldException(
          "The table twofold_generations is damaged: " + e.getOriginalMessage(), e);
    }
  }
}
