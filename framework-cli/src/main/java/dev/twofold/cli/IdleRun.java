package dev.twofold.cli;

import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.model.Condition;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.events.Wants;
import java.io.Closeable;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** Says once why a run has built nothing at all, which is most often a misspelt stream or type. */
final class IdleRun {
  private static final Duration GLANCE = Duration.ofMillis(250);

  private final Twofold twofold;
  private final List<ProjectionDefinition<?>> projections;
  private final ProgressMeter progress;
  private final Supplier<Survey> survey;
  private final PrintWriter err;
  private boolean explained;

  IdleRun(
      Twofold twofold,
      List<ProjectionDefinition<?>> projections,
      ProgressMeter progress,
      Supplier<Survey> survey,
      PrintWriter err) {
    this.twofold = twofold;
    this.projections = projections;
    this.progress = progress;
    this.survey = survey;
    this.err = err;
  }

  /** Prints nothing unless all the projections are idle. */
  synchronized void explain() {
    if (explained || !projections.stream().allMatch(each -> isIdle(each.name()))) {
      return;
    }
    Survey seen = survey.get();
    if (Thread.currentThread().isInterrupted()) {
      return;
    }
    explained = true;
    err.println("No event was handled.");
    projections.forEach(each -> detail(each.name() + " " + Wants.of(each)));
    detail(seen.description());
    projections.stream()
        .flatMap(each -> seen.census().nearMisses(each).stream())
        .distinct()
        .forEach(this::detail);
  }

  /** Explains as soon as all have caught up, since a run that follows a server has no end. */
  Closeable explainWhenCaughtUp() {
    Thread watch = Thread.ofPlatform().name("twofold-idle").daemon().start(this::watch);
    return watch::interrupt;
  }

  private void watch() {
    try {
      while (projections.stream().allMatch(each -> progress.handled(each.name()) == 0)) {
        Thread.sleep(GLANCE);
        if (projections.stream().allMatch(each -> isLive(each.name()))) {
          explain();
          return;
        }
      }
    } catch (InterruptedException | TwofoldException _) {
      // The run has ended, or meets the same failure and reports it.
    }
  }

  private boolean isLive(String name) {
    return twofold.operations(name).health().condition() == Condition.LIVE;
  }

  private boolean isIdle(String name) {
    return progress.handled(name) == 0
        && twofold.operations(name).status().stream()
            .allMatch(status ->
                status.handled().isEmpty() && status.fault().isEmpty() && status.parked() == 0);
  }

  private void detail(String text) {
    err.println("  " + Words.printable(text));
  }
}
