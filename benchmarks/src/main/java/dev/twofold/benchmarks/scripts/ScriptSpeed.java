package dev.twofold.benchmarks.scripts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.twofold.annotations.Engine;
import dev.twofold.conformance.AcceptanceCase;
import dev.twofold.conformance.InstalledGaffer;
import dev.twofold.runtime.internal.replay.Router;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.spi.Partitioning;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.compile.ProjectionLoader;
import dev.twofold.testing.internal.compile.SourceCompiler;
import dev.twofold.testing.internal.compile.TemporaryDirectory;
import dev.twofold.testing.internal.host.GafferProject;
import dev.twofold.testing.internal.host.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Times the generated scripts of the acceptance cases against their plain JavaScript references, on
 * KurrentDB's engine.
 *
 * <p>Much of a run goes to gaffer's own reading and printing, which flatters a slow script. So a
 * second ratio first takes off the time of a script that does nothing.
 */
public final class ScriptSpeed {
  private static final int EVENTS = 10_000;
  private static final int TRIALS = 3;
  private static final Script IDLE =
      new Script("idle", "fromAll().when({ $any() {} });", Engine.V1);
  private static final Pattern CORRELATION_ID = Pattern.compile("\"\\$correlationId\":\"(?!\")");

  private ScriptSpeed() {}

  /** Prints a line for each case, then the geometric means. Arguments choose cases by name. */
  public static void main(String[] names) throws IOException {
    Path gaffer =
        InstalledGaffer.find()
            .orElseThrow(() -> new IOException("Install gaffer first: tools/gaffer version"));
    try (TemporaryDirectory classes = new TemporaryDirectory();
        ProjectionLoader loader = compileCases(classes.path())) {
      Map<String, ProjectionDefinition<?>> projections =
          loader.projections().stream()
              .collect(Collectors.toMap(ProjectionDefinition::name, Function.identity()));
      List<Timing> timings = new ArrayList<>();
      System.out.printf(
          "%-30s %10s %10s %10s %7s %7s%n",
          "processor ms", "idle", "reference", "generated", "speed", "net");
      for (AcceptanceCase each : AcceptanceCase.all()) {
        if (names.length == 0 || List.of(names).contains(each.name())) {
          Timing timing = time(gaffer, each, requireNonNull(projections.get(each.name())));
          timings.add(timing);
          System.out.printf(
              Locale.ROOT,
              "%-30s %10.0f %10.0f %10.0f %7.2f %7.2f%n",
              each.name(),
              timing.idle,
              timing.reference,
              timing.generated,
              timing.speed(),
              timing.netSpeed());
        }
      }
      System.out.printf(
          Locale.ROOT,
          "%-63s %7.2f %7.2f%n",
          "geometric mean",
          geometricMean(timings, Timing::speed),
          geometricMean(timings, Timing::netSpeed));
    }
  }

  /** The best times, in milliseconds. */
  private record Timing(double idle, double reference, double generated) {
    double speed() {
      return reference / generated;
    }

    double netSpeed() {
      return (reference - idle) / (generated - idle);
    }
  }

  private static ProjectionLoader compileCases(Path classes) throws IOException {
    SourceCompiler.Result result =
        SourceCompiler.compile(
            SourceCompiler.sourcesIn(AcceptanceCase.DIRECTORY), List.of(), classes);
    if (!result.succeeded()) {
      throw new IOException("The cases do not compile: " + result.diagnostics());
    }
    return ProjectionLoader.of(List.of(classes));
  }

  private static Timing time(
      Path gaffer, AcceptanceCase acceptance, ProjectionDefinition<?> projection)
      throws IOException {
    try (GafferProject idle = new GafferProject(gaffer, IDLE);
        GafferProject reference = new GafferProject(gaffer, acceptance.reference());
        GafferProject generated = new GafferProject(gaffer, Script.of(projection))) {
      List<SourceEvent> events = repeat(acceptance.events(), projection.partitioning());
      // A generated script may have to read more events than the projection handles, and pays for
      // it.
      Router router = new Router(projection);
      List<SourceEvent> handled =
          events.stream().filter(event -> router.route(event) != Router.Route.SKIP).toList();
      idle.prepareUnfiltered(handled);
      reference.prepareUnfiltered(handled);
      generated.prepare(events);
      Timing best = new Timing(Double.MAX_VALUE, Double.MAX_VALUE, Double.MAX_VALUE);
      for (int trial = 0; trial < TRIALS; trial++) {
        best =
            new Timing(
                Math.min(best.idle, millis(idle)),
                Math.min(best.reference, millis(reference)),
                Math.min(best.generated, millis(generated)));
      }
      return best;
    }
  }

  /** Repeats events with new partitions in each round, so that states stay their usual size. */
  private static List<SourceEvent> repeat(List<SourceEvent> events, Partitioning partitioning) {
    List<SourceEvent> repeated = new ArrayList<>();
    for (int round = 0; repeated.size() < EVENTS; round++) {
      for (SourceEvent event : events) {
        String stream =
            event.streamId() + (partitioning == Partitioning.BY_STREAM ? "." + round : "");
        String metadata = CORRELATION_ID.matcher(event.metadataText()).replaceAll("$0r" + round);
        repeated.add(
            new SourceEvent(
                stream,
                event.eventType(),
                event.sequenceNumber(),
                event.eventId(),
                event.created(),
                event.body(),
                metadata.getBytes(UTF_8)));
      }
    }
    return repeated;
  }

  private static double millis(GafferProject project) throws IOException {
    long start = childrensCpuMillis();
    int status =
        project
            .run()
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start()
            .onExit()
            .join()
            .exitValue();
    if (status != 0) {
      throw new IOException("A script failed on gaffer, so its time means nothing");
    }
    return (double) (childrensCpuMillis() - start);
  }

  /**
   * Returns the processor time of the children that have ended, which other load barely changes.
   */
  private static long childrensCpuMillis() throws IOException {
    String stat = Files.readString(Path.of("/proc/self/stat"));
    List<String> fields = List.of(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1));
    // After the name come the state and twelve others, then user and system time in hundredths.
    return (Long.parseLong(fields.get(13)) + Long.parseLong(fields.get(14))) * 10;
  }

  private static double geometricMean(List<Timing> timings, ToDoubleFunction<Timing> ratio) {
    return Math.exp(timings.stream().mapToDouble(ratio).map(Math::log).average().orElseThrow());
  }
}
