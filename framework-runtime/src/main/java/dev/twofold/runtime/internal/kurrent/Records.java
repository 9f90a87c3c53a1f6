package dev.twofold.runtime.internal.kurrent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.twofold.runtime.internal.json.JsonText;
import java.io.IOException;

/** Reads what the server and other programs wrote. */
final class Records {
  static final ObjectMapper MAPPER = new ObjectMapper(JsonText.FACTORY.copy());

  private Records() {}

  /** Returns a body or metadata as JSON, which is missing if it is empty or something else. */
  static JsonNode json(byte[] bytes) {
    try {
      return MAPPER.readTree(bytes);
    } catch (IOException notJson) {
      return MissingNode.getInstance();
    }
  }
}
