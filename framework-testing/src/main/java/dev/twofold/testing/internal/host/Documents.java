package dev.twofold.testing.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.util.Optional;

/** Reads JSON without rounding its numbers or dropping their scale. */
public final class Documents {
  /** The mapper for every document that hosts report. */
  public static final ObjectMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNameLength(Integer.MAX_VALUE).build())
                  .build())
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private static final String BOOKKEEPING_KEY = "$twofold";
  private static final JsonNode REMOVED = MAPPER.createObjectNode().put("$removed", true);

  private Documents() {}

  /** Parses one JSON value. */
  public static JsonNode parse(String json) {
    try {
      return MAPPER.readTree(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static JsonNode parse(byte[] json) {
    return parse(new String(json, UTF_8));
  }

  /** Parses one JSON value, or gives nothing if the text is empty or malformed. */
  public static Optional<JsonNode> tryParse(String text) {
    try {
      return MAPPER.readTree(text).asOptional();
    } catch (JsonProcessingException malformed) {
      return Optional.empty();
    }
  }

  /** Returns a value as JSON, or a word if it is missing. */
  public static String show(JsonNode value) {
    return value.isMissingNode() ? "(absent)" : value.toString();
  }

  /** Strips a stored state of its bookkeeping, in place. A removed partition's state is missing. */
  static JsonNode visibleState(JsonNode stored) {
    stripBookkeeping(stored);
    return stored.equals(REMOVED) ? MissingNode.getInstance() : stored;
  }

  private static void stripBookkeeping(JsonNode node) {
    if (node instanceof ObjectNode object) {
      object.remove(BOOKKEEPING_KEY);
    }
    node.forEach(Documents::stripBookkeeping);
  }
}
