package dev.twofold.runtime.codec;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.twofold.runtime.internal.encode.BoundedBuffer;
import dev.twofold.runtime.internal.json.Limits;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Turns single values into compact JSON text, and text into parsers. */
final class JsonText {
  /** Escapes are in lower case, as a script's are, since a composite key is compared as text. */
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private JsonText() {}

  /** Returns a parser at the text's first token. */
  static JsonParser parser(String text) throws IOException {
    JsonParser json = FACTORY.createParser(text);
    if (json.nextToken() == null) {
      throw new IOException("There is no JSON value");
    }
    return json;
  }

  static <T extends @Nullable Object> String string(T value, Encoder<T> encoder) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = FACTORY.createGenerator(text)) {
      encoder.write(value, json);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
    return text.toString();
  }

  /** Returns the body or the metadata of an emitted event. */
  static <T extends @Nullable Object> byte[] emitted(T value, Encoder<T> encoder) {
    BoundedBuffer bytes =
        new BoundedBuffer(128, Limits.EMITTED, Limits.EMITTED, JsonText::tooLargeToEmit);
    try (JsonGenerator json = FACTORY.createGenerator(bytes)) {
      encoder.write(value, json);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
    return bytes.finish();
  }

  static IllegalArgumentException tooLargeToEmit() {
    return new IllegalArgumentException(Limits.exceeded("The emitted event", Limits.EMITTED));
  }
}
