package dev.twofold.cli;

import com.google.common.io.Closer;
import dev.twofold.annotations.Target;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.model.ProjectionFailedException;
import dev.twofold.runtime.model.Role;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code run} and {@code rebuild} have in common. */
abstract class ReplayTask extends RuntimeTask {
  private static final Pattern EVENT = Pattern.compile("(\\d{1,18})@(.+)", Pattern.DOTALL);

  @Parameters(paramLabel = "NAME", description = "The projections. Default: all.")
  List<String> names = new ArrayList<>();

  @Option(
      names = "--until-caught-up",
      description =
          "Exit once a server has no more events. A file always ends by itself, and so does a rebuild.")
  boolean untilCaughtUp;

  @Option(
      names = "--park-failures",
      description =
          "Set a failing event and its partition's later events aside, instead of stopping.")
  boolean parksFailures;

  @Option(
      names = "--fail-event",
      paramLabel = "NUMBER@STREAM",
      description =
          "Let this event fail without calling its handler, so that it can be skipped or parked.")
  List<String> failing = new ArrayList<>();

  @Option(names = "--emit", description = "Append emitted events to the server. It needs --db.")
  boolean emits;

  @Option(names = "--json", description = "Print the read models as one JSON object.")
  boolean json;

  @Mixin final HttpOptions http = new HttpOptions();

  abstract void replay(Twofold twofold, String[] names);

  /** Returns whether the replay goes on until the command is stopped. */
  abstract boolean follows();

  @Override
  boolean perform(Closer resources) throws IOException {
    if (!events.isGiven()) {
      throw wrongUsage(
          "Give the events with --events FILE or --kurrentdb URL, or --kafka HOST:PORT --topic TOPIC");
    }
    if (emits && (database == null || events.file != null)) {
      throw wrongUsage("--emit needs a server to write to, and a durable store: give --db");
    }
    List<ProjectionDefinition<?>> known = projections.load(resources, err());
    List<ProjectionDefinition<?>> chosen =
        ProjectionOptions.choose(known, names).stream()
            .filter(each -> !names.isEmpty() || each.targets().contains(Target.JVM))
            .toList();
    if (chosen.isEmpty()) {
      throw new TwofoldException("No projection has Target.JVM, so none can run here");
    }
    String[] chosenNames = chosen.stream().map(ProjectionDefinition::name).toArray(String[]::new);
    ProgressMeter progress = new ProgressMeter(err());
    Twofold.Builder builder = builder(chosen, resources).onProgress(progress);
    if (emits) {
      builder.emit();
    }
    failing.forEach(event -> fail(event, builder));
    Twofold twofold = open(parksFailures ? builder.parkFailures(chosenNames) : builder, resources);
    http.serve(twofold, err());
    IdleRun idle = new IdleRun(twofold, chosen, progress, () -> events.survey(this), err());
    try (var _ = follows() ? idle.explainWhenCaughtUp() : null) {
      replay(twofold, chosenNames);
    } catch (ProjectionFailedException stopped) {
      report(twofold, chosen, progress);
      throw stopped;
    }
    report(twofold, chosen, progress);
    out().flush();
    idle.explain();
    return true;
  }

  private void fail(String event, Twofold.Builder builder) {
    Matcher parts = EVENT.matcher(event);
    if (!parts.matches() || names.isEmpty()) {
      throw wrongUsage(
          "--fail-event takes an event such as 0@account-7, and needs the projection's name");
    }
    names.forEach(name -> builder.failEvent(name, parts.group(2), Long.parseLong(parts.group(1))));
  }

  private void report(Twofold twofold, List<ProjectionDefinition<?>> chosen, ProgressMeter progress)
      throws IOException {
    if (json) {
      JsonOutput.print(
          out(),
          generator -> {
            generator.writeStartObject();
            for (ProjectionDefinition<?> projection : chosen) {
              generator.writeFieldName(projection.name());
              twofold.json(projection.name()).writeTo(generator);
            }
            generator.writeEndObject();
          });
    } else {
      new Summary(twofold, out(), projections.source == null).print(chosen, progress);
    }

    if (parksFailures) {
      chosen.forEach(projection -> warnOfParked(twofold, projection.name()));
    }
  }

  private void warnOfParked(Twofold twofold, String name) {
    twofold.operations(name).status().stream()
        .filter(status -> status.role() == Role.LIVE && status.parked() > 0)
        .forEach(status ->
            err()
                .println(
                    name
                        + " has "
                        + Words.count(status.parked(), "parked event")
                        + ". See: twofold parked list "
                        + name));
  }
}
