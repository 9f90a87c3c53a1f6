package dev.twofold.cli;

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
    return true;
  }
}
