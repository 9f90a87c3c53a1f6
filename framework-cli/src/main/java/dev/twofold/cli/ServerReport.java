package dev.twofold.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twofold.runtime.Deployer;
import dev.twofold.runtime.deploy.ScriptStatus;
import dev.twofold.runtime.model.TwofoldException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What {@code status} and {@code state} print when they ask a server instead of a store. */
record ServerReport(Deployer server, PrintWriter out) {
  void status(List<String> names, boolean json) {
    List<ScriptStatus> scripts =
        names.isEmpty()
            ? server.status().stream().filter(each -> !each.serverName().startsWith("$")).toList()
            : names.stream()
                .map(
                    name ->
                        server
                            .status(name)
                            .orElse(new ScriptStatus(name, name, "Not deployed", "", 0)))
                .toList();
    if (json) {
      ObjectNode all = JsonNodeFactory.instance.objectNode();
      for (ScriptStatus script : scripts) {
        all.putObject(script.projection())
            .put("serverName", script.serverName())
            .put("status", script.status())
            .put("running", script.isRunning())
            .put("progress", script.progress())
            .put("fault", script.isFaulted() ? script.reason() : null);
      }
      out.println(all);
    } else if (scripts.isEmpty()) {
      out.println("No projection is deployed on this server");
    } else {
      scripts.stream().map(ServerTask::describe).forEach(out::println);
    }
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
