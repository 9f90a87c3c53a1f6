package dev.twofold.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Closer;
import dev.twofold.annotations.Target;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.compare.Comparison;
import dev.twofold.testing.internal.compare.Verdict;
import dev.twofold.testing.internal.host.Documents;
import dev.twofold.testing.internal.host.Fixtures;
import dev.twofold.testing.internal.host.GafferHost;
import dev.twofold.testing.internal.host.Script;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    description =
        "Run both targets on your events, with no database, and show where they first differ.")
final class VerifyCommand extends Task {
  @Parameters(paramLabel = "NAME", description = "The projections. Default: all.")
  List<String> names = new ArrayList<>();

  @Mixin final ProjectionOptions projections = new ProjectionOptions();

  @Option(
      names = "--events",
      required = true,
      paramLabel = "FILE",
      description = EventOptions.FILE_DESCRIPTION)
  @Nullable Path events;

  @Option(
      names = "--gaffer",
      paramLabel = "COMMAND",
      description =
          "Also run the script on KurrentDB's own engine, through this gaffer executable.")
  @Nullable Path gaffer;

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  @Override
  boolean perform(Closer resources) throws IOException {
    Path file = EventOptions.rereadable(requireNonNull(events), resources);
    ObjectNode verdicts = Documents.MAPPER.createObjectNode();
    boolean allAgree = true;
    for (ProjectionDefinition<?> projection :
        ProjectionOptions.choose(projections.load(resources, err()), names)) {
      if (!projection.targets().contains(Target.JS)) {
        err().println(projection.name() + " runs only on the JVM, so it has no script to compare");
        allAgree &= names.isEmpty();
        continue;
      }
      Verdict verdict = verify(projection, file);
      allAgree &= verdict instanceof Verdict.Agreed;
      verdicts.set(projection.name(), toJson(verdict));
      if (!json) {
        out().println(projection.name() + ": " + verdict.describe());
        out().flush();
      }
    }
    if (json) {
      out().println(verdicts);
    }
    return allAgree && !verdicts.isEmpty();
  }

  private Verdict verify(ProjectionDefinition<?> projection, Path file) {
    Script script = Script.of(projection);
    try (Comparison comparison = new Comparison();
        Fixtures streamed = Fixtures.open(file)) {
      comparison.addJvm(projection).addGraal(script);
      if (gaffer != null) {
        comparison.add(new GafferHost(gaffer, script, Fixtures.read(file)));
      }
      ProgressMeter progress = new ProgressMeter(err());
      return comparison.run(() -> progress.counting(projection.name(), streamed));
    }
  }

  private static JsonNode toJson(Verdict verdict) {
    ObjectNode json =
        Documents.MAPPER
            .createObjectNode()
            .put("agree", verdict instanceof Verdict.Agreed)
            .put("message", verdict.describe());
    verdict
        .stoppedAt()
        .ifPresent(
            place ->
                json.putObject("event")
                    .put("number", place.number())
                    .put("streamId", place.event().streamId())
                    .put("sequenceNumber", place.event().sequenceNumber())
                    .put("eventType", place.event().eventType()));
    return verdict instanceof Verdict.Differed differed
        ? json.put("field", differed.field())
        : json;
  }
}
