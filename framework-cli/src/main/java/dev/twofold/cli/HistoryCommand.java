package dev.twofold.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Closer;
import dev.twofold.runtime.deploy.Version;
import dev.twofold.runtime.model.TwofoldException;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "history", description = "List the scripts that a projection has had on a server.")
final class HistoryCommand extends ServerTask {
  @Parameters(paramLabel = "NAME", description = "The projection.")
  String name = "";

  @Override
  boolean perform(Closer resources) throws IOException {
    List<Version> versions = connect(resources).history(name);
    if (versions.isEmpty()) {
      throw new TwofoldException(name + " has never been deployed on this server");
    }
    if (json) {
      ObjectNode report = JsonOutput.object();
      report.putArray(name).addAll(versions.stream().map(HistoryCommand::json).toList());
      out().println(report);
    } else {
      show(versions);
    }
    return true;
  }

  private static ObjectNode json(Version version) {
    return JsonOutput.object()
        .put("version", version.number())
        .put("time", version.time().toString())
        .put("serverName", version.serverName())
        .put("engine", version.script().engine().name())
        .put("operation", version.operation())
        .put("tool", version.tool())
        .put("actor", version.actor())
        .put("script", version.script().query());
  }

  private void show(List<Version> versions) {
    for (var version : versions) {
      int first =
          versions.stream()
              .filter(other -> other.script().hasSameContent(version.script()))
              .findFirst()
              .orElse(version)
              .number();
      String line =
          Stream.of(
                  Integer.toString(version.number()),
                  version.time().truncatedTo(ChronoUnit.SECONDS).toString(),
                  version.serverName(),
                  version.script().engine().name(),
                  version.operation(),
                  version.tool().isEmpty() ? "unknown tool" : version.tool(),
                  version.actor(),
                  first == version.number() ? "" : "same as " + first)
              .filter(cell -> !cell.isEmpty())
              .collect(Collectors.joining("  "));
      out().println(Words.printable(line));
    }
  }
}
