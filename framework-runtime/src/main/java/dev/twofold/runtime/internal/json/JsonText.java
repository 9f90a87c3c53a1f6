package dev.twofold.runtime.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The runtime's JSON settings, and stored JSON as users see it. */
public final class JsonText {
  /** Reads UTF-8 only. */
  public static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Limits.STATE)
                  .maxNameLength(Limits.STATE)
                  .build())
          .build();

  private static final String BOOKKEEPING = "$twofold";

  private JsonText() {}

  /** Returns stored JSON without the keys that only we read. */
  public static String visible(byte[] stored) {
    String text = new String(stored, UTF_8);
    if (!text.contains(BOOKKEEPING)) {
      return text;
    }
    try (JsonParser json = FACTORY.createParser(stored)) {
      json.nextToken();
      return visible(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Consumes the value at the parser's token, and returns it with its numbers' digits intact. */
  public static String visible(JsonParser json) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
      do {
        if (json.hasToken(JsonToken.FIELD_NAME) && json.currentName().equals(BOOKKEEPING)) {
          json.nextToken();
          json.skipChildren();
        } else if (json.currentToken().isNumeric()) {
          out.writeNumber(json.getText());
        } else {
          out.copyCurrentEvent(json);
        }
      } while (!out.getOutputContext().inRoot() && json.nextToken() != null);
    }
    return bytes.toString(UTF_8);
  }

  /** Returns a parser's complaint without its remarks on locations and settings. */
  public static String complaint(JsonProcessingException failure) {
    return String.valueOf(failure.getOriginalMessage())
        .replaceAll(" \\((start marker|for \\w+ starting) at \\[.*", "")
        .replaceAll(", from `[^`]*`|: enable `.*| \\(not recognized as one since.*", "");
  }
}
