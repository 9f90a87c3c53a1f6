package dev.twofold.cli;

import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.events.Census;
import dev.twofold.testing.internal.host.Fixtures;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says why a run built nothing at all, which is most often a misspelt stream or type. */
final class IdleRun {
  private IdleRun() {}

  /** Prints nothing unless all the projections are idle. A server sends only what they handle. */
  static void explain(
      Twofold twofold,
      List<ProjectionDefinition<?>> projections,
      ProgressMeter progress,
      @Nullable Path file,
      PrintWriter err) {
    if (!projections.stream().allMatch(each -> isIdle(twofold, each.name(), progress))) {
      return;
    }
    err.println("No event was handled.");
    projections.forEach(
        each -> err.println(Words.printable("  " + each.name() + " " + Census.interestOf(each))));
    if (file != null) {
      Census census = new Census();
      try (Fixtures events = Fixtures.open(file)) {
        events.forEachRemaining(census::add);
      }
      err.println("  " + Words.printable(census.describe()));
    }
  }

  private static boolean isIdle(Twofold twofold, String name, ProgressMeter progress) {
    return progress.handled(name) == 0
        && twofold.json(name).count() == 0
        && twofold.operations(name).status().stream()
            .allMatch(status -> status.fault().isEmpty() && status.parked() == 0);
  }
}
