package dev.twofold.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twofold.testing.internal.compare.Difference;
import dev.twofold.testing.internal.compare.Verdict.Place;
import dev.twofold.testing.internal.host.Documents;
import dev.twofold.testing.internal.host.Emitted;
import dev.twofold.testing.internal.host.Step;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;

/** A trace as one JSON object on one line, which is streamed. */
final class JsonTrace implements Trace, Closeable {
  private final PrintWriter out;
  private final JsonGenerator json;
  private boolean hasBegun;

  JsonTrace(PrintWriter out) throws IOException {
    this.out = out;
    json =
        Documents.MAPPER
            .copy()
            .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
            .createGenerator(out)
            .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
            .disable(JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT);
  }

  @Override
  public void begin(String projection) throws IOException {
    if (!hasBegun) {
      json.writeStartObject();
      hasBegun = true;
    }
    json.writeObjectFieldStart(projection);
    json.writeArrayFieldStart("steps");
  }

  @Override
  public void handled(Place place, Step.Applied step, List<Difference> changes) throws IOException {
    ObjectNode entry = JsonOutput.event(place).put("partition", step.partition());
    putIfPresent(entry, "state", step.state());
    putIfPresent(entry, "shared", step.shared());
    putIfPresent(entry, "result", step.result());
    ArrayNode listed = entry.putArray("changes");
    for (Difference change : changes) {
      ObjectNode item = listed.addObject().put("field", change.path());
      putIfPresent(item, "before", change.expected());
      putIfPresent(item, "after", change.actual());
    }
    entry.set("emitted", Emitted.toJson(step.emitted()));
    step.logs().forEach(entry.putArray("logs")::add);
    json.writeTree(entry);
  }

  @Override
  public void skipped(Place place, String reason) throws IOException {
    json.writeTree(JsonOutput.event(place).put("skipped", reason));
  }

  @Override
  public void end(Ending ending) throws IOException {
    json.writeEndArray();
    ObjectNode summary = ending.outcome().toJson();
    ending.warnings().forEach(summary.putArray("warnings")::add);
    Stop stop = ending.stop();
    if (stop != null) {
      summary.set(
          "fault",
          JsonOutput.event(stop.place()).put("message", stop.message()).put("line", stop.line()));
    }
    for (Map.Entry<String, JsonNode> part : summary.properties()) {
      json.writeObjectField(part.getKey(), part.getValue());
    }
    json.writeEndObject();
  }

  @Override
  public void finish() throws IOException {
    json.writeEndObject();
  }

  /** Ends the line even after a broken event file, so that the next run has its own. */
  @Override
  public void close() throws IOException {
    json.close();
    if (hasBegun) {
      out.println();
    }
  }

  private static void putIfPresent(ObjectNode object, String name, JsonNode value) {
    value.asOptional().ifPresent(present -> object.set(name, present));
  }
}
