package dev.twofold.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Throwables;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.compare.Comparison;
import dev.twofold.testing.internal.compare.Difference;
import dev.twofold.testing.internal.compare.Verdict;
import dev.twofold.testing.internal.events.Audit;
import dev.twofold.testing.internal.host.Fixtures;
import dev.twofold.testing.internal.host.Host;
import dev.twofold.testing.internal.host.JvmHost;
import dev.twofold.testing.internal.host.Outcome;
import dev.twofold.testing.internal.host.Reloading;
import dev.twofold.testing.internal.host.Step;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Runs one projection on the JVM, and tells a {@link Trace} what each event changed. */
final class Tracer {
  private final Trace trace;
  private final Audit audit;
  private final Outcome outcome;
  private long handled;
  private long skipped;

  private Tracer(Trace trace, Audit audit, Outcome outcome) {
    this.trace = trace;
    this.audit = audit;
    this.outcome = outcome;
  }

  /** Returns whether the projection got through all events. */
  static boolean run(
      ProjectionDefinition<?> projection, Path file, Trace trace, UnaryOperator<Host> supervised)
      throws IOException {
    JvmHost<?> host = new JvmHost<>(projection, Reloading.NEVER);
    try (Comparison run = new Comparison().add(supervised.apply(host));
        Fixtures events = Fixtures.open(file)) {
      Tracer tracer = new Tracer(trace, new Audit(projection, "The file"), run.outcome());
      trace.begin(projection.name());
      Verdict verdict = run.run(() -> events, tracer::step);
      Trace.Stop stop = null;
      if (verdict instanceof Verdict.AllFailed fault) {
        tracer.audit.observe(fault.place().event());
        String line =
            host.failure()
                .flatMap(thrown ->
                    OwnCode.line(Throwables.getRootCause(thrown).getStackTrace(), projection))
                .orElse("");
        stop = new Trace.Stop(fault.place(), fault.faults().getFirst().value(), line);
      }
      List<String> warnings = tracer.audit.warnings(tracer.handled > 0 || stop != null);
      trace.end(new Trace.Ending(tracer.handled, tracer.skipped, run.outcome(), warnings, stop));
      return stop == null;
    }
  }

  private void step(Verdict.Place place, Step step) {
    audit.observe(place.event());
    try {
      switch (step) {
        case Step.Applied applied -> {
          handled++;
          trace.handled(place, applied, changes(outcome.unchanged(applied.partition()), applied));
        }
        case Step.Skipped(String reason) -> {
          skipped++;
          trace.skipped(place, reason);
        }
        case Step.Failed _ -> {}
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Difference> changes(Step.Applied before, Step.Applied after) {
    List<Difference> changes = new ArrayList<>();
    changes.addAll(Difference.all("state", before.state(), after.state()));
    changes.addAll(Difference.all("shared", before.shared(), after.shared()));
    JsonNode result = after.result();
    if (!result.equals(after.state()) || !before.result().equals(before.state())) {
      changes.addAll(Difference.all("result", before.result(), result));
    }
    return changes;
  }
}
