package dev.twofold.runtime.internal.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.twofold.runtime.internal.replay.Pulse;
import dev.twofold.runtime.internal.replay.Settings;
import dev.twofold.runtime.internal.replay.SharedReads;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.Progress;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.PartitionedSource;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs jobs on threads of their own, and lets callers wait for them. */
public final class Runner implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Runner.class);

  private static final Duration STOP_PATIENCE = Duration.ofSeconds(10);

  /** The name of the threads that run parts of any job. */
  static final String HELPER_THREAD = "twofold-decode";

  /** A job that was started. */
  public record Running(ProjectionDefinition<?> definition, Job job, Future<Progress> outcome) {
    /** Waits for its end, and returns nothing if it was stopped. */
    Optional<Progress> join() throws InterruptedException {
      try {
        return Optional.of(outcome.get());
      } catch (CancellationException _) {
        return Optional.empty();
      } catch (ExecutionException e) {
        throw Outcomes.failure(definition.name() + " stopped", e);
      }
    }
  }

  private final EventSource source;
  private final Store store;
  private final Settings settings;
  private final ExecutorService jobs =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().name("twofold-job").daemon(false).factory());
  private final ExecutorService decoders;
  private final Executor decodeAhead;
  private final List<Future<?>> outcomes = new CopyOnWriteArrayList<>();
  private final Map<String, Activity> activities = new ConcurrentHashMap<>();
  private final Set<String> everStarted = ConcurrentHashMap.newKeySet();
  private final Duration stuckAfter;
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("twofold-watchdog").daemon().factory());

  public Runner(
      EventSource source, Store store, Settings settings, int threads, Duration stuckAfter) {
    this.stuckAfter = stuckAfter;
    this.source = source;
    this.store = store;
    this.settings = settings;
    // Each job's own thread decodes too.
    decoders =
        Executors.newFixedThreadPool(
            Math.max(1, threads - 1), Thread.ofPlatform().name(HELPER_THREAD).daemon().factory());
    decodeAhead = threads > 1 ? decoders : _ -> {};
  }

  public Activity activity(String projection) {
    return activities.computeIfAbsent(projection, name -> new Activity(name, store));
  }

  /** Returns the names of the projections that have ever been started here. */
  public Set<String> started() {
    return Set.copyOf(everStarted);
  }

  public List<Running> start(List<ProjectionDefinition<?>> projections, Goal goal) {
    requireOpen();
    for (ProjectionDefinition<?> definition : projections) {
      if (source instanceof PartitionedSource && definition.links()) {
        throw new TwofoldException(
            definition.name()
                + " calls linkTo, and Kafka has no links. Call emit instead, or leave this projection out.");
      }
    }
    Map<String, SharedReads> readsByName = new HashMap<>();
    for (List<ProjectionDefinition<?>> group : source.groups(projections)) {
      SharedReads shared = new SharedReads(source, group, decodeAhead);
      group.forEach(member -> readsByName.put(member.name(), shared));
    }
    List<Running> started = new ArrayList<>();
    for (ProjectionDefinition<?> definition : projections) {
      SharedReads reads = requireNonNull(readsByName.get(definition.name()));
      Activity activity = activity(definition.name());
      Job job =
          new Job(
              definition,
              goal,
              source,
              store,
              reads,
              settings.sharedBy(projections.size()),
              new Pulse(activity));
      FutureTask<Progress> outcome =
          new FutureTask<>(() -> run(job, activity, goal)) {
            @Override
            public boolean cancel(boolean interrupt) {
              job.pulse().cancel();
              return super.cancel(interrupt);
            }
          };
      activity.began(job);
      everStarted.add(definition.name());
      // Unlike the task, this runs even if it is cancelled before its thread starts.
      jobs.execute(() -> {
        outcome.run();
        activity.ended(job);
      });
      started.add(new Running(definition, job, outcome));
    }
    outcomes.removeIf(Future::isDone);
    started.forEach(running -> outcomes.add(running.outcome()));
    return started;
  }

  private Progress run(Job job, Activity activity, Goal goal) throws InterruptedException {
    try (var _ = new Watchdog(job, store.stalls(), stuckAfter, clock)) {
      return job.run();
    } catch (InterruptedException | RuntimeException | Error e) {
      if (!job.pulse().isCancelled()) {
        String message =
            e instanceof TwofoldException
                ? String.valueOf(e.getMessage())
                : job.definition().name() + " stopped: " + e;
        activity.failed(message);
        // Nobody may be waiting for a job in the background.
        if (goal == Goal.FOLLOW) {
          LOG.error(
              "{}", message, e instanceof TwofoldException && !LOG.isDebugEnabled() ? null : e);
        }
      }
      throw e;
    } finally {
      // Whoever sees the outcome must not find the job still at work.
      activity.ended(job);
    }
  }

  /** Stops jobs, and waits for their threads. What they have not committed is undone. */
  public void stop(List<Running> running) throws InterruptedException {
    running.forEach(each -> each.outcome().cancel(true));
    long deadline = System.nanoTime() + STOP_PATIENCE.toNanos();
    for (Running each : running) {
      if (!activity(each.definition().name()).awaitEnd(each.job(), deadline)) {
        LOG.warn(
            "A handler of {} has not returned after {} seconds",
            each.definition().name(),
            STOP_PATIENCE.toSeconds());
      }
    }
  }

  /** Waits for all of the jobs, then throws the first failure with the others suppressed in it. */
  public List<Progress> join(List<Running> running) throws InterruptedException {
    List<Progress> done = new ArrayList<>();
    TwofoldException first = null;
    for (Running each : running) {
      try {
        each.join().ifPresent(done::add);
      } catch (TwofoldException e) {
        if (first == null) {
          first = e;
        } else if (!first.equals(e)) {
          first.addSuppressed(e);
        }
      }
    }
    if (first != null) {
      throw first;
    }
    return done;
  }

  /** Waits until readers of these projections see every event up to a position. */
  public void await(
      List<ProjectionDefinition<?>> projections,
      Map<String, Running> local,
      Position position,
      Duration timeout)
      throws InterruptedException {
    requireOpen();
    AtomicReference<String> behind = new AtomicReference<>("");
    Future<?> waiting =
        jobs.submit(() -> {
          for (ProjectionDefinition<?> definition : projections) {
            behind.set(definition.name());
            new Visibility(source, store).await(definition, local.get(definition.name()), position);
          }
          return null;
        });
    try {
      waiting.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      throw new TwofoldException(
          behind.get()
              + (position.equals(Position.END)
                  ? " did not catch up"
                  : " did not reach position " + position)
              + " within "
              + timeout.toMillis()
              + " ms",
          e);
    } catch (ExecutionException e) {
      throw Outcomes.failure("Waiting failed", e);
    } finally {
      waiting.cancel(true);
    }
  }

  private void requireOpen() {
    if (jobs.isShutdown()) {
      throw new TwofoldException("This Twofold is closed. Build another.");
    }
  }

  /** Stops the jobs. What they have not committed is undone. */
  @Override
  public void close() {
    jobs.shutdown();
    outcomes.forEach(outcome -> outcome.cancel(true));
    jobs.shutdownNow();
    try {
      if (!jobs.awaitTermination(STOP_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
        LOG.warn("A handler has not returned after {} seconds", STOP_PATIENCE.toSeconds());
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    decoders.shutdownNow();
    clock.shutdownNow();
  }
}
