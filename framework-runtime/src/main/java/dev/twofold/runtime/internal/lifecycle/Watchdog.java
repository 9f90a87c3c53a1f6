package dev.twofold.runtime.internal.lifecycle;

import dev.twofold.runtime.internal.store.Stalls;
import dev.twofold.runtime.model.Condition;
import dev.twofold.runtime.model.Health;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.model.TwofoldException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Notices that one job has stood still for too long, and tells the log and other processes. */
final class Watchdog implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
  private static final Duration TICK = Duration.ofSeconds(1);

  private final Job job;
  private final Thread thread = Thread.currentThread();
  private final Stalls stalls;
  private final Duration patience;
  private final Future<?> ticks;

  private long beat;
  private @Nullable SourceEvent event;
  private long stillSince = System.nanoTime();
  private boolean warned;
  private boolean posted;

  /** Starts to watch a job that runs on the calling thread. */
  Watchdog(Job job, Stalls stalls, Duration patience, ScheduledExecutorService clock) {
    this.job = job;
    this.stalls = stalls;
    this.patience = patience;
    long tick = Math.clamp(patience.toMillis() / 4, 1, TICK.toMillis());
    ticks = clock.scheduleWithFixedDelay(this::look, tick, tick, TimeUnit.MILLISECONDS);
  }

  @SuppressWarnings("ReferenceEquality") // Equal events may follow one another.
  private void look() {
    long lastBeat = job.pulse().lastBeat();
    SourceEvent handling = job.pulse().handling();
    if (lastBeat != beat || handling != event) {
      beat = lastBeat;
      event = handling;
      stillSince = System.nanoTime();
      warned = false;
    }
    Duration still = Duration.ofNanos(System.nanoTime() - stillSince);
    Optional<Health> stall =
        still.compareTo(patience) < 0
            ? Optional.empty()
            : new Stall(job.definition(), still, handling).diagnose(thread);
    job.stalled(stall.orElse(null));
    if (stall.isPresent() && !warned) {
      warned = true;
      LOG.warn("{}: {}", job.definition().name(), stall.get().problem().orElseThrow());
    }
    share(stall.filter(health -> health.condition() == Condition.STUCK).flatMap(Health::problem));
  }

  private synchronized void share(Optional<String> note) {
    try {
      if (note.isPresent()) {
        stalls.post(job.definition().name(), note.get());
      } else if (posted) {
        stalls.withdraw(job.definition().name());
      }
    } catch (TwofoldException e) {
      LOG.debug("Other processes cannot be told: {}", e.getMessage());
    }
    posted = note.isPresent();
  }

  @Override
  public void close() {
    ticks.cancel(false);
    share(Optional.empty());
  }
}
