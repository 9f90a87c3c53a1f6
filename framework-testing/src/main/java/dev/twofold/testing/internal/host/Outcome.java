package dev.twofold.testing.internal.host;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;

/** What a projection has built from the events so far. */
public final class Outcome {
  private final ObjectNode states = Documents.MAPPER.createObjectNode();
  private final ObjectNode results = Documents.MAPPER.createObjectNode();
  private final List<Emitted> emitted = new ArrayList<>();
  private final List<String> logs = new ArrayList<>();
  private JsonNode shared = MissingNode.getInstance();

  /** Takes in what an event did. */
  public void add(Step.Applied step) {
    putOrRemove(states, step.partition(), step.state());
    putOrRemove(results, step.partition(), step.result());
    shared = step.shared();
    emitted.addAll(step.emitted());
    logs.addAll(step.logs());
  }

  /** Returns the step of an event that would leave a partition, and all else, as it is. */
  public Step.Applied unchanged(String partition) {
    return new Step.Applied(
        partition, states.path(partition), shared, results.path(partition), List.of(), List.of());
  }

  private static void putOrRemove(ObjectNode byPartition, String partition, JsonNode value) {
    if (value.isMissingNode()) {
      byPartition.remove(partition);
    } else {
      byPartition.set(partition, value);
    }
  }

  /** Returns an object that has each partition's state under its key. */
  public JsonNode states() {
    return states;
  }

  /** Returns the shared state, which is missing if there is none. */
  public JsonNode shared() {
    return shared;
  }

  /** Returns an object that has each partition's result under its key. */
  public JsonNode results() {
    return results;
  }

  /** Returns the emitted events and links in order. */
  public List<Emitted> emitted() {
    return emitted;
  }

  /** Returns the logged lines in order. */
  public List<String> logs() {
    return logs;
  }

  /**
   * Returns {@code states}, {@code emitted} and, if there are any, {@code shared} and {@code
   * results}.
   */
  public ObjectNode toJson() {
    ObjectNode json = Documents.MAPPER.createObjectNode();
    json.set("states", states);
    if (!shared.isMissingNode()) {
      json.set("shared", shared);
    }
    if (!results.isEmpty()) {
      json.set("results", results);
    }
    json.set("emitted", Emitted.toJson(emitted));
    return json;
  }
}
