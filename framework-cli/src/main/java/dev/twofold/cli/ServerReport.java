package dev.twofold.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twofold.runtime.Deployer;
import dev.twofold.runtime.deploy.Plan;
import dev.twofold.runtime.deploy.ScriptStatus;
import dev.twofold.runtime.model.TwofoldException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What {@code status} and {@code state} print when they ask a server instead of a store. */
record ServerReport(Deployer server, PrintWriter out) {
  void status(List<String> names, boolean json) {
    List<ScriptStatus> scripts =
        names.isEmpty()
            ? server.status().stream().filter(each -> !each.serverName().startsWith("$")).toList()
            : names.stream()
                .map(name ->
                    server.status(name).orElse(new ScriptStatus(name, name, "Not deployed", "", 0)))
                .toList();
    if (json) {
      out.println(json(scripts));
    } else if (scripts.isEmpty()) {
      out.println("No projection is deployed on this server");
    } else {
      scripts.stream().map(ServerTask::describe).forEach(out::println);
    }
  }

  static ObjectNode json(List<ScriptStatus> scripts) {
    ObjectNode all = JsonOutput.object();
    scripts.forEach(script -> all.set(script.projection(), json(script)));
    return all;
  }

  static ObjectNode json(ScriptStatus script) {
    return JsonOutput.object()
        .put("serverName", script.serverName())
        .put("status", script.status())
        .put("running", script.isRunning())
        .put("progress", script.progress())
        .put("fault", script.isFaulted() ? script.reason() : null);
  }

  static ObjectNode json(Plan plan) {
    ObjectNode json =
        JsonOutput.object()
            .put("action", plan.action().name().toLowerCase(Locale.ROOT))
            .put("serverName", plan.serverName())
            .put("changesLogic", plan.changesLogic())
            .put("drifted", plan.drifted())
            .put("obstacle", plan.obstacle().orElse(null));
    plan.warnings().forEach(json.putArray("warnings")::add);
    return json;
  }

  void state(String name, @Nullable String partition, boolean result) {
    String key = Objects.requireNonNullElse(partition, "");
    String missing =
        partition == null
            ? " has no state yet, or needs a PARTITION: a server cannot list them"
            : " has no partition \"" + partition + "\"";
    out.println(
        (result ? server.resultJson(name, key) : server.stateJson(name, key))
            .orElseThrow(() -> new TwofoldException(name + missing)));
  }
}
