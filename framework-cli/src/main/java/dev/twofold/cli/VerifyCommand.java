package dev.twofold.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Closer;
import dev.twofold.annotations.Target;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.compare.Comparison;
import dev.twofold.testing.internal.compare.Verdict;
import dev.twofold.testing.internal.events.Audit;
import dev.twofold.testing.internal.host.Fixtures;
import dev.twofold.testing.internal.host.GafferHost;
import dev.twofold.testing.internal.host.JvmHost;
import dev.twofold.testing.internal.host.Reloading;
import dev.twofold.testing.internal.host.Script;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  @Mixin final FixtureOptions fixtures = new FixtureOptions();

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
    fixtures.makeRereadable(resources);
    List<ProjectionDefinition<?>> scripted = new ArrayList<>();
    boolean allAgree = true;
    for (ProjectionDefinition<?> projection :
        ProjectionOptions.choose(projections.load(resources, err()), names)) {
      if (projection.targets().contains(Target.JS)) {
        scripted.add(projection);
      } else {
        err().println(projection.name() + " runs only on the JVM, so it has no script to compare");
        allAgree &= names.isEmpty();
      }
    }
    ObjectNode verdicts = JsonOutput.object();
    Map<String, List<String>> idle = new LinkedHashMap<>();
    for (var run : fixtures.assign(scripted, !names.isEmpty(), this).entrySet()) {
      String name = run.getKey().name();
      Audit audit = new Audit(run.getKey(), "The file");
      Verdict verdict = verify(run.getKey(), run.getValue(), audit);
      allAgree &= verdict instanceof Verdict.Agreed;
      boolean isIdle = verdict instanceof Verdict.Agreed agreed && agreed.handled() == 0;
      verdicts.set(name, toJson(verdict, audit.warnings(!isIdle)));
      if (isIdle) {
        idle.put(name + ": " + verdict.describe(), audit.warnings(false));
      } else {
        String words = verdict.describe();
        print(
            name
                + ": "
                + (verdict instanceof Verdict.Agreed ? Palette.good(words) : Palette.bad(words)),
            audit.warnings(true));
      }
    }
    // A file that suits some of the projections is no mistake.
    idle.forEach(
        (line, warnings) -> print(line, idle.size() == verdicts.size() ? warnings : List.of()));
    if (json) {
      out().println(verdicts);
    }
    return allAgree && !verdicts.isEmpty();
  }

  private void print(String verdict, List<String> warnings) {
    if (!json) {
      out().println(verdict);
      warnings.forEach(warning -> out().println(Words.warning(warning)));
      out().flush();
    }
  }

  private Verdict verify(ProjectionDefinition<?> projection, Path file, Audit audit) {
    Script script = Script.of(projection);
    try (Comparison comparison = new Comparison();
        Fixtures streamed = Fixtures.open(file)) {

      for (Reloading reloading : Reloading.values()) {
        comparison.add(new TimedHost(new JvmHost<>(projection, reloading), projection, this::warn));
      }
      comparison.addGraal(script);
      if (gaffer != null) {
        comparison.add(new GafferHost(gaffer, script, Fixtures.read(file)));
      }
      ProgressMeter progress = new ProgressMeter(err());
      Verdict verdict =
          comparison.run(
              () -> progress.counting(projection.name(), streamed),
              (place, _) -> audit.observe(place.event()));
      verdict.stoppedAt().ifPresent(place -> audit.observe(place.event()));
      return verdict;
    }
  }

  private static JsonNode toJson(Verdict verdict, List<String> warnings) {
    ObjectNode json =
        JsonOutput.object()
            .put("agree", verdict instanceof Verdict.Agreed)
            .put("message", verdict.describe());
    verdict.stoppedAt().ifPresent(place -> json.set("event", JsonOutput.event(place)));
    warnings.forEach(json.putArray("warnings")::add);
    return verdict instanceof Verdict.Differed differed
        ? json.put("field", differed.field())
        : json;
  }
}
