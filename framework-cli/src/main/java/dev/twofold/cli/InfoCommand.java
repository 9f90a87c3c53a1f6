package dev.twofold.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Closer;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.host.Documents;
import dev.twofold.testing.internal.host.Script;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "info", description = "Describe what a projection reads and what it builds.")
final class InfoCommand extends Task {
  @Parameters(paramLabel = "NAME", description = "The projections. Default: all.")
  List<String> names = new ArrayList<>();

  @Mixin final ProjectionOptions projections = new ProjectionOptions();

  @Option(names = "--script", description = "Print one projection's JavaScript instead.")
  boolean printsScript;

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  @Override
  boolean perform(Closer resources) throws IOException {
    List<ProjectionDefinition<?>> chosen =
        ProjectionOptions.choose(projections.load(resources, err()), names);
    if (printsScript) {
      if (chosen.size() > 1 || json) {
        throw wrongUsage("--script takes one projection's name, and does not go with --json");
      }
      out().print(Script.of(chosen.getFirst()).text());
    } else if (json) {
      ObjectNode all = Documents.MAPPER.createObjectNode();
      chosen.forEach(projection -> all.set(projection.name(), new Profile(projection).toJson()));
      out().println(all);
    } else {
      chosen.forEach(projection -> new Profile(projection).print(out()));
    }
    return true;
  }
}
