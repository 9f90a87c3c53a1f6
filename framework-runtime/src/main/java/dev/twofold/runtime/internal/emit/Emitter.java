package dev.twofold.runtime.internal.emit;

import dev.failsafe.RetryPolicy;
import dev.twofold.runtime.emit.Destination;
import dev.twofold.runtime.internal.lifecycle.Outcomes;
import dev.twofold.runtime.internal.lifecycle.Runner;
import dev.twofold.runtime.internal.retry.Retries;
import dev.twofold.runtime.internal.sql.SqlStore;
import dev.twofold.runtime.internal.store.StoreUnavailableException;
import dev.twofold.runtime.model.Progress;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.SourceUnavailableException;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs projections' relays, each on a thread of its own, for as long as their jobs run. */
public final class Emitter implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Emitter.class);

  /** Another process may have added to the outbox, such as by retrying a parked event. */
  private static final Duration POLL = Duration.ofSeconds(1);

  private final EventSource source;
  private final SqlStore store;
  private final Destination destination;
  private final Set<Sending> active = ConcurrentHashMap.newKeySet();

  public Emitter(EventSource source, SqlStore store, Destination destination) {
    this.source = source;
    this.store = store;
    this.destination = destination;
  }

  /** Returns whether a projection is known to write events. */
  public static boolean emits(ProjectionDefinition<?> projection) {
    return projection.emits() || projection.resultStream() != null;
  }

  /** Meets any refusal now, and sends what an earlier run left, which a rebuild might drop. */
  public void prepare(ProjectionDefinition<?> projection) throws InterruptedException {
    try (Relay relay = new Relay(projection, source, store, destination)) {
      relay.drain();
    }
  }

  /** Returns a job that ends once all is sent, and that fails if sending does. */
  public Runner.Running accompany(Runner.Running job) {
    Sending sending = new Sending(job);
    active.add(sending);
    sending.thread.start();
    return new Runner.Running(job.definition(), job.job(), sending.outcome);
  }

  /** Notes that a projection has committed. */
  public void wake(String projection) {
    for (Sending sending : active) {
      if (sending.job.definition().name().equals(projection)) {
        sending.commits.release();
      }
    }
  }

  @Override
  public void close() {
    List<Sending> stopping = List.copyOf(active);
    stopping.forEach(sending -> sending.outcome.cancel(true));
    try {
      for (Sending sending : stopping) {
        sending.thread.join(Duration.ofSeconds(10).toMillis());
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private final class Sending {
    final Runner.Running job;
    final Semaphore commits = new Semaphore(0);
    final FutureTask<Progress> outcome = new FutureTask<>(this::relay);
    final Thread thread = new Thread(this::run, "twofold-emit");

    Sending(Runner.Running job) {
      this.job = job;
    }

    private void run() {
      outcome.run();
      job.outcome().cancel(true);
      active.remove(this);
    }

    private Progress relay() throws InterruptedException {
      String name = job.definition().name();
      RetryPolicy<Object> outages =
          Retries.forever(
              failure ->
                  failure instanceof StoreUnavailableException
                      || failure instanceof SourceUnavailableException,
              failure -> LOG.warn("{} will try again to emit. {}", name, failure.getMessage()));
      try (Relay relay = new Relay(job.definition(), source, store, destination)) {
        while (true) {
          boolean last = job.outcome().isDone();
          commits.drainPermits();
          Retries.get(
              outages,
              () -> {
                if (last || job.job().leads()) {
                  relay.drain();
                }
                return relay;
              });
          if (last) {
            break;
          }
          awaitWork();
        }
      } catch (TwofoldException e) {
        // Nobody may be waiting for a job in the background.
        LOG.error("{} stopped emitting. {}", name, e.getMessage());
        throw e;
      }
      try {
        return job.outcome().get();
      } catch (ExecutionException e) {
        throw Outcomes.failure(name + " stopped", e);
      }
    }

    /** Waits for a commit, the job's end or the next poll. */
    private void awaitWork() throws InterruptedException {
      long deadline = System.nanoTime() + POLL.toNanos();
      boolean woken = false;
      while (!woken && !job.outcome().isDone() && System.nanoTime() - deadline < 0) {
        woken = commits.tryAcquire(20, TimeUnit.MILLISECONDS);
      }
    }
  }
}
