package dev.twofold.runtime.internal.lifecycle;

import dev.twofold.runtime.internal.store.ConflictException;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.source.Offsets;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Switches readers to a generation that workers have filled. The switch runs beside the worker,
 * which must keep folding for the generation to draw level with the live one.
 */
final class Switchover implements AutoCloseable {
  private static final Duration RECENT = Duration.ofSeconds(3);
  private static final Duration GLANCE = Duration.ofMillis(100);

  private final Worker.Site site;
  private final Goal goal;
  private @Nullable Mark mark;
  private @Nullable FutureTask<Boolean> running;

  /** The live generation, and where the source ended just afterwards. */
  private record Mark(Optional<Generation> live, Offsets ends, long nanoTime) {}

  Switchover(Worker.Site site, Goal goal) {
    this.site = site;
    this.goal = goal;
  }

  /**
   * Takes the next step, without waiting long.
   *
   * @throws ConflictException once readers have switched
   */
  void attempt(Generation built, Optional<Generation> live) throws InterruptedException {
    if (running == null && isClose(built, live)) {
      running = new FutureTask<>(() -> promote(built, live));
      Thread.ofPlatform().name("twofold-switch").daemon().start(running);
    }
    if (running != null) {
      collect(running);
    }
  }

  private boolean isClose(Generation built, Optional<Generation> live) throws InterruptedException {
    Offsets reached = Offsets.of(built.ledger().checkpoint());
    if (mark == null
        || (reached.covers(mark.ends())
            && System.nanoTime() - mark.nanoTime() > RECENT.toNanos())) {
      mark = new Mark(live, site.source().ends(built.ledger().checkpoint()), System.nanoTime());
    }
    if (!reached.covers(mark.ends())) {
      return false;
    }
    if (goal != Goal.REBUILD) {
      mark.live().ifPresent(earlier -> Planner.requireNoLoss(built, earlier));
    }
    return true;
  }

  private boolean promote(Generation built, Optional<Generation> live) {
    Optional<String> replaced = live.map(site::group);
    boolean switched = site.claims().promote(built);
    if (switched) {
      replaced.ifPresent(site.source()::forget);
    }
    return switched;
  }

  private void collect(FutureTask<Boolean> task) throws InterruptedException {
    try {
      if (task.get(GLANCE.toMillis(), TimeUnit.MILLISECONDS)) {
        running = null;
        throw new ConflictException();
      }
      running = null;
      mark = null;
    } catch (TimeoutException _) {
      // It may be waiting for this worker's next commit.
    } catch (ExecutionException e) {
      running = null;
      throw Outcomes.failure("Switching readers failed", e);
    }
  }

  @Override
  public void close() {
    if (running != null) {
      running.cancel(true);
    }
  }
}
