package dev.twofold.runtime.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twofold.runtime.internal.monitor.Gauges;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.Ledger;
import dev.twofold.runtime.model.Fault;
import dev.twofold.runtime.model.Health;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** The answers about all projections. They say what they can while the database is down. */
final class Overview {
  private final Shown shown;

  Overview(Shown shown) {
    this.shown = shown;
  }

  /** For a probe: fails if any projection is waiting, stuck or faulted. */
  Reply health() {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    boolean well = true;
    for (String name : names(JsonNodeFactory.instance.objectNode())) {
      Health health = shown.gauges().apply(name).activity().health();
      describe(health, json.putObject(name));
      well &= health.problem().isEmpty();
    }
    return new Reply(well ? 200 : 503, "application/json", json.toString());
  }

  JsonNode status() {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("now", System.currentTimeMillis());
    ArrayNode projections = json.putArray("projections");
    for (String name : names(json)) {
      ObjectNode projection = projections.addObject().put("name", name);
      Gauges gauges = shown.gauges().apply(name);
      describeActivity(gauges, projection);
      shown.definitions().apply(name).ifPresent(known -> describe(known, projection));
      projection.put("hasScript", shown.script(name).isPresent()).putArray("generations");
      try {
        // Each read of a database that is down would wait for its own timeout.
        if (!json.has("storeProblem")) {
          describeStored(name, gauges, projection);
        }
      } catch (TwofoldException e) {
        projection.put("storeProblem", e.getMessage());
      }
    }
    return json;
  }

  private Set<String> names(ObjectNode problems) {
    Set<String> names = new TreeSet<>(shown.started().get());
    try {
      names.addAll(shown.store().projections());
    } catch (TwofoldException e) {
      if (names.isEmpty()) {
        throw e;
      }
      problems.put("storeProblem", e.getMessage());
    }
    return names;
  }

  private static void describe(Health health, ObjectNode json) {
    json.put("condition", word(health.condition())).put("problem", health.problem().orElse(null));
  }

  private static void describe(ProjectionDefinition<?> definition, ObjectNode json) {
    json.put("type", definition.stateType().getName())
        .put("hasResults", definition.hasResults())
        .put("hasShared", definition.hasShared());
  }

  private static void describeActivity(Gauges gauges, ObjectNode json) {
    describe(gauges.activity().health(), json);
    json.put("lag", gauges.lag().orElse(null))
        .put("lastCommit", gauges.activity().lastCommit().map(Instant::toEpochMilli).orElse(null))
        .put("secondsLeft", gauges.activity().remaining().map(Duration::toSeconds).orElse(null));
    ArrayNode history = json.putArray("history");
    for (Gauges.Sample sample : gauges.history()) {
      history
          .addArray()
          .add(sample.time().toEpochMilli())
          .add(sample.lag().orElse(null))
          .add(sample.handled());
    }
  }

  private void describeStored(String name, Gauges gauges, ObjectNode json) {
    for (Generation generation : shown.store().generations(name)) {
      Ledger ledger = generation.ledger();
      ObjectNode entry =
          json.withArrayProperty("generations")
              .addObject()
              .put("generation", generation.id())
              .put("role", word(generation.role()))
              .put("fingerprint", generation.blueprint().fingerprint())
              .put("position", generation.position().toString())
              .put("fraction", ledger.fraction());
      ledger.handled().forEach(entry.putObject("handled")::put);
      if (ledger.stop() != null) {
        describe(ledger.stop().fault(), gauges, entry.putObject("fault"));
      }
      entry.put("rows", gauges.rows(generation));
    }
    json.put("parked", gauges.parked());
  }

  private static void describe(Fault fault, Gauges gauges, ObjectNode json) {
    json.put("streamId", fault.streamId())
        .put("sequenceNumber", Long.toString(fault.sequenceNumber()))
        .put("eventType", fault.eventType())
        .put("position", fault.position().toString())
        .put("partition", fault.partition())
        .put("message", fault.message());
    gauges.eventOf(fault).ifPresent(event -> json.setAll(Reads.event(event)));
  }

  private static String word(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
