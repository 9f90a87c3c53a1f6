package dev.twofold.testing.internal.host;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/**
 * An event or a link that a handler emitted.
 *
 * @param data the body; for a link, the text {@code NUMBER@STREAM}
 * @param metadata missing if there is none
 */
public record Emitted(String streamId, String eventType, JsonNode data, JsonNode metadata) {
  /** Reads the shape that {@link #toJson()} and gaffer write. */
  static Emitted fromJson(JsonNode json) {
    JsonNode metadata = json.path("metadata");
    return new Emitted(
        json.path("streamId").asText(),
        json.path("eventType").asText(),
        json.path("data"),
        metadata.isEmpty() ? MissingNode.getInstance() : metadata);
  }

  /** Returns events as a JSON array. */
  public static JsonNode toJson(List<Emitted> events) {
    return Documents.MAPPER.createArrayNode().addAll(events.stream().map(Emitted::toJson).toList());
  }

  /** Returns the event in the shape that the command line prints. */
  public ObjectNode toJson() {
    ObjectNode json =
        Documents.MAPPER.createObjectNode().put("streamId", streamId).put("eventType", eventType);
    json.set("data", data);
    return metadata.isMissingNode() ? json : json.set("metadata", metadata);
  }
}
