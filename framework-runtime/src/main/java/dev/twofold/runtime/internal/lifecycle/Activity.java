package dev.twofold.runtime.internal.lifecycle;

import dev.twofold.runtime.internal.replay.Pulse;
import dev.twofold.runtime.internal.store.ConflictException;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.internal.store.StoreUnavailableException;
import dev.twofold.runtime.model.Condition;
import dev.twofold.runtime.model.Health;
import dev.twofold.runtime.model.Progress;
import dev.twofold.runtime.model.Role;
import dev.twofold.runtime.model.TwofoldException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What this instance's jobs have done for one projection, and how that projection is doing. */
public final class Activity implements Pulse.BatchListener {
  private final String projection;
  private final Store store;
  private final List<Job> jobs = new CopyOnWriteArrayList<>();
  private final List<Consumer<Duration>> batchTimers = new CopyOnWriteArrayList<>();
  private final AtomicLong handled = new AtomicLong();
  private final AtomicLong faults = new AtomicLong();
  private volatile @Nullable Instant lastCommit;
  private volatile @Nullable String failure;

  Activity(String projection, Store store) {
    this.projection = projection;
    this.store = store;
  }

  void began(Job job) {
    jobs.add(job);
    failure = null;
  }

  void failed(String message) {
    faults.incrementAndGet();
    failure = message;
  }

  synchronized void ended(Job job) {
    jobs.remove(job);
    notifyAll();
  }

  /** Returns false if the job is still at work at a {@link System#nanoTime}. */
  synchronized boolean awaitEnd(Job job, long deadline) throws InterruptedException {
    while (jobs.contains(job) && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    return !jobs.contains(job);
  }

  @Override
  public void committed(int events, Duration took) {
    handled.addAndGet(events);
    lastCommit = Instant.now();
    if (events > 0) {
      batchTimers.forEach(timer -> timer.accept(took));
    }
  }

  /** Reports how long each batch took, from its first event to the end of its commit. */
  public void timeBatches(Consumer<Duration> timer) {
    batchTimers.add(timer);
  }

  public long handled() {
    return handled.get();
  }

  public long faults() {
    return faults.get();
  }

  public Optional<Instant> lastCommit() {
    return Optional.ofNullable(lastCommit);
  }

  /** Returns the pulse of the job here whose work readers will see first. */
  public Optional<Pulse> writer() {
    return jobs.stream()
        .filter(job -> !job.pulse().isStandingBy())
        .min(Comparator.comparing(job -> job.health().condition() == Condition.REBUILDING))
        .map(Job::pulse);
  }

  /** Estimates how long the jobs here need to catch up. */
  public Optional<Duration> remaining() {
    return jobs.stream()
        .flatMap(job -> job.pulse().progress().flatMap(Progress::remaining).stream())
        .max(Comparator.naturalOrder());
  }

  /** Asks the store only about what no job here knows, so it answers during an outage too. */
  public Health health() {
    Optional<Health> own =
        jobs.stream()
            .map(Job::health)
            .filter(health -> health.condition() != Condition.RUNNING_ELSEWHERE)
            .max(Comparator.comparing(Health::condition));
    try {
      return own.orElseGet(this::storedHealth);
    } catch (StoreUnavailableException e) {
      return ownFailure().orElse(Health.of(Condition.WAITING, String.valueOf(e.getMessage())));
    } catch (ConflictException _) {
      // Only a writer replaces a generation while we look at it.
      return Health.of(Condition.RUNNING_ELSEWHERE);
    } catch (TwofoldException e) {
      return Health.of(Condition.FAULTED, String.valueOf(e.getMessage()));
    }
  }

  private Health storedHealth() {
    List<Generation> current =
        store.generations(projection).stream()
            .filter(g -> g.role() == Role.LIVE || g.role() == Role.BUILDING)
            .toList();
    boolean running = !jobs.isEmpty();
    Optional<Health> fault = Optional.empty();
    for (Generation generation : current) {
      if (generation.role() == Role.LIVE && current.size() == 1) {
        store.requireStates(generation);
      }
      if (generation.ledger().stop() != null) {
        fault =
            Optional.of(
                Health.of(
                    Condition.FAULTED,
                    projection + " stopped at " + generation.ledger().stop().fault()));
      } else {
        running |= store.isLeased(generation);
      }
    }
    Optional<Health> stuck =
        store.stalls().read(projection).map(note -> Health.of(Condition.STUCK, note));
    if (stuck.isPresent() || running) {
      return stuck.orElse(Health.of(Condition.RUNNING_ELSEWHERE));
    }
    return fault.or(this::ownFailure).orElse(Health.of(Condition.STOPPED));
  }

  private Optional<Health> ownFailure() {
    return Optional.ofNullable(failure).map(message -> Health.of(Condition.FAULTED, message));
  }
}
