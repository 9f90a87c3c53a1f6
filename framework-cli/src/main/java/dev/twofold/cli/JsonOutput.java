package dev.twofold.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.testing.internal.compare.Verdict;
import java.io.IOException;
import java.io.PrintWriter;

/** Prints one JSON value on one line. */
final class JsonOutput {
  private static final JsonFactory FACTORY =
      new JsonFactory()
          .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
          .disable(JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT);

  @FunctionalInterface
  interface Content {
    void writeTo(JsonGenerator json) throws IOException;
  }

  private JsonOutput() {}

  /** Returns the fields that say which event is meant. */
  static ObjectNode event(SourceEvent event) {
    return object()
        .put("streamId", event.streamId())
        .put("sequenceNumber", event.sequenceNumber())
        .put("eventType", event.eventType());
  }

  /** Returns an event's number in its file, and the fields that say which it is. */
  static ObjectNode event(Verdict.Place place) {
    return object().put("number", place.number()).setAll(event(place.event()));
  }

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  static void print(PrintWriter out, Content content) throws IOException {
    try (JsonGenerator json = FACTORY.createGenerator(out)) {
      content.writeTo(json);
    }
    out.println();
  }
}
