package dev.twofold.runtime.internal.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;

/** States as a server hands them out, turned into what the JVM would have stored. */
public final class ServerStates {
  private ServerStates() {}

  /** Returns nothing for what the server gives in place of no state, or for a removed partition. */
  public static Optional<byte[]> stored(JsonNode answer) {
    boolean absent = (answer.isObject() && answer.isEmpty()) || answer.has("$removed");
    return absent ? Optional.empty() : Optional.of(wholeNumbers(answer).toString().getBytes(UTF_8));
  }

  /** The server's protocol has only doubles, so a count of 3 arrives as 3.0. */
  private static JsonNode wholeNumbers(JsonNode node) {
    if (node instanceof ObjectNode object) {
      object.properties().forEach(field -> field.setValue(wholeNumbers(field.getValue())));
    } else if (node instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        array.set(i, wholeNumbers(array.get(i)));
      }
    } else if (node.canConvertToExactIntegral() && Math.abs(node.doubleValue()) < 0x1p53) {
      return JsonNodeFactory.instance.numberNode(node.longValue());
    }
    return node;
  }
}
