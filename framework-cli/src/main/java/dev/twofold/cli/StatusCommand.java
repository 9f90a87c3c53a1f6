package dev.twofold.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Closer;
import dev.twofold.runtime.Operations;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.model.Condition;
import dev.twofold.runtime.model.Health;
import dev.twofold.runtime.model.Role;
import dev.twofold.runtime.model.Status;
import dev.twofold.runtime.model.Workers;
import dev.twofold.testing.internal.host.Documents;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "status",
    description =
        "Show each stored projection's position and fault; with a source, also its lag. Without a store, show a server's scripts.")
final class StatusCommand extends RuntimeTask {
  @Parameters(paramLabel = "NAME", description = "The projections. Default: all in the store.")
  List<String> names = new ArrayList<>();

  @Option(names = "--server", description = "Ask the server's script, though there is a store.")
  boolean asksServer;

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  @Mixin final HttpOptions http = new HttpOptions();

  @Override
  boolean perform(Closer resources) throws IOException {
    Optional<ServerReport> server =
        http.isGiven() ? Optional.empty() : server(asksServer, resources);
    if (server.isPresent()) {
      server.get().status(names, json);
      return true;
    }
    Twofold twofold = openStored(resources);
    if (http.isGiven()) {
      http.serve(twofold, err());
      http.awaitStop();
      return true;
    }
    ObjectNode all = Documents.MAPPER.createObjectNode();
    List<String> lines = new ArrayList<>();
    for (String name : names.isEmpty() ? twofold.storedProjections() : names) {
      Operations operations = twofold.operations(name);
      List<Status> generations = operations.status();
      boolean knowsLag =
          events.isGiven()
              && twofold.projections().stream().anyMatch(each -> each.name().equals(name));
      Long lag = knowsLag ? operations.lag() : null;

      all.putObject(name)
          .put("lag", lag)
          .putArray("generations")
          .addAll(generations.stream().map(StatusCommand::toJson).toList());
      lines.add(
          name
              + (generations.isEmpty()
                  ? ": has not run"
                  : lag == null ? "" : ": " + Words.count(lag, "event") + " behind"));
      describe(operations.health(), generations, all.withObjectProperty(name), lines);
      generations.forEach(generation -> describe(generation, lines));
      operations
          .workers()
          .ifPresent(workers -> describe(workers, all.withObjectProperty(name), lines));
    }
    if (json) {
      out().println(all);
    } else {
      (lines.isEmpty() ? List.of("No projection has run on this store") : lines)
          .forEach(out()::println);
    }
    return true;
  }

  private static void describe(Status status, List<String> lines) {
    lines.add(
        "  generation "
            + status.generation()
            + ": "
            + role(status)
            + (status.running() ? ", running" : "")
            + ", position "
            + status.position()
            + (status.role() == Role.BUILDING ? " (" + Words.percent(status.fraction()) + ")" : "")
            + ", "
            + Words.count(status.rows(), "state")
            + (status.parked() > 0 ? ", " + Words.count(status.parked(), "parked event") : ""));
    status
        .fault()
        .ifPresent(fault -> lines.add("    stopped at " + Words.printable(fault.toString())));
  }

  private static void describe(
      Health health, List<Status> generations, ObjectNode json, List<String> lines) {
    json.put("problem", health.problem().orElse(null))
        .put("stuck", health.condition() == Condition.STUCK);
    if (health.condition() == Condition.STUCK) {
      lines.add("  stuck. " + Words.printable(health.problem().orElseThrow()));
    } else if (generations.stream().allMatch(generation -> generation.fault().isEmpty())) {
      health.problem().ifPresent(problem -> lines.add("  " + Words.printable(problem)));
    }
  }

  private static void describe(Workers workers, ObjectNode json, List<String> lines) {
    json.put("oneActiveWorkerBecause", workers.oneActiveBecause().orElse(null))
        .putPOJO("workers", workers.partitions());
    lines.add(
        workers
            .oneActiveBecause()
            .map(reason -> "  runs on one active worker with standbys, since " + reason)
            .orElse("  its workers share the topic's partitions"));
    workers
        .partitions()
        .forEach(
            (worker, partitions) -> lines.add("    " + partitions + " last taken by " + worker));
  }

  private static JsonNode toJson(Status status) {
    ObjectNode json =
        Documents.MAPPER
            .createObjectNode()
            .put("generation", status.generation())
            .put("role", role(status))
            .put("running", status.running())
            .put("position", status.position().toString())
            .put("fraction", status.fraction())
            .put("states", status.rows())
            .put("parked", status.parked())
            .putPOJO("handled", status.handled())
            .putNull("fault");
    status
        .fault()
        .ifPresent(fault ->
            json.putObject("fault")
                .put("position", fault.position().toString())
                .put("streamId", fault.streamId())
                .put("sequenceNumber", fault.sequenceNumber())
                .put("eventType", fault.eventType())
                .put("partition", fault.partition())
                .put("message", fault.message()));
    return json;
  }

  private static String role(Status status) {
    return status.role().name().toLowerCase(Locale.ROOT);
  }
}
