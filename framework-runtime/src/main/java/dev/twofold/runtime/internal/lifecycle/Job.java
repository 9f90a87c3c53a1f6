package dev.twofold.runtime.internal.lifecycle;

import dev.failsafe.RetryPolicy;
import dev.twofold.runtime.internal.replay.Backlog;
import dev.twofold.runtime.internal.replay.Meter;
import dev.twofold.runtime.internal.replay.Pulse;
import dev.twofold.runtime.internal.replay.Replay;
import dev.twofold.runtime.internal.replay.Settings;
import dev.twofold.runtime.internal.replay.SharedReads;
import dev.twofold.runtime.internal.retry.Retries;
import dev.twofold.runtime.internal.store.Changes;
import dev.twofold.runtime.internal.store.Claims;
import dev.twofold.runtime.internal.store.ConflictException;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.LostStatesException;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.internal.store.StoreUnavailableException;
import dev.twofold.runtime.model.Condition;
import dev.twofold.runtime.model.Health;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.Progress;
import dev.twofold.runtime.model.Role;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.PartitionedSource;
import dev.twofold.runtime.source.SourceMismatchException;
import dev.twofold.runtime.source.SourceUnavailableException;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs one projection towards a goal. After a conflict or an outage it forgets everything and
 * starts again from what the store holds, which is why no event is ever applied twice.
 */
public final class Job {
  private static final Logger LOG = LoggerFactory.getLogger(Job.class);
  private static final Duration STANDBY_POLL = Duration.ofMillis(250);
  private static final int RACES_TO_LOSE = 20;

  private final ProjectionDefinition<?> definition;
  private final Goal goal;
  private final EventSource source;
  private final Store store;
  private final SharedReads reads;
  private final Settings settings;
  private final Planner planner;
  private final Meter meter;

  private boolean standingBy;
  private volatile @Nullable Worker worker;

  /** How far another writer must come before a standby that only catches up is done. */
  private @Nullable Position awaited;

  private volatile boolean caughtUp;
  private volatile boolean rebuilding;
  private volatile @Nullable Health stall;

  public Job(
      ProjectionDefinition<?> definition,
      Goal goal,
      EventSource source,
      Store store,
      SharedReads reads,
      Settings settings,
      Pulse pulse) {
    this.definition = definition;
    this.goal = goal;
    this.source = source;
    this.store = store;
    this.reads = reads;
    this.settings = settings;
    planner = new Planner(definition, source, store, goal);
    meter = new Meter(definition.name(), settings.progress(), pulse);
  }

  /** Returns whether it has caught up at some time, or leaves the work to another process. */
  boolean hasSettled() {
    // A job that is always a little behind a busy source never pauses.
    return caughtUp
        || pulse().progress().filter(p -> !p.rebuilding() && p.fraction() >= 1).isPresent();
  }

  /** Returns whether this process should do what one of several workers is enough for. */
  public boolean leads() {
    Worker sharing = worker;
    return sharing == null ? !(source instanceof PartitionedSource) : sharing.leads();
  }

  ProjectionDefinition<?> definition() {
    return definition;
  }

  Pulse pulse() {
    return meter.pulse;
  }

  void stalled(@Nullable Health diagnosis) {
    stall = diagnosis;
  }

  Health health() {
    return Optional.ofNullable(stall)
        .or(() -> pulse().outage().or(source::outage).map(why -> Health.of(Condition.WAITING, why)))
        .orElseGet(() -> Health.of(condition()));
  }

  private Condition condition() {
    if (pulse().isStandingBy()) {
      return Condition.RUNNING_ELSEWHERE;
    } else if (rebuilding) {
      return Condition.REBUILDING;
    }
    return pulse().isLevel() ? Condition.LIVE : Condition.CATCHING_UP;
  }

  Progress run() throws InterruptedException {
    RetryPolicy<Object> outages =
        RetryPolicy.builder()
            .handleIf(e ->
                e instanceof StoreUnavailableException
                    || (e instanceof SourceUnavailableException && goal == Goal.FOLLOW))
            .withMaxRetries(-1)
            .withBackoff(Duration.ofMillis(100), Duration.ofSeconds(5))
            .onFailedAttempt(attempt -> pulse().waitOut(attempt.getLastException().getMessage()))
            .onRetry(retry ->
                LOG.warn(
                    "{} will try again. {}",
                    definition.name(),
                    retry.getLastException().getMessage()))
            .build();
    try {
      Optional<Generation> done;
      do {
        done = Retries.get(outages, () -> Optional.ofNullable(attempt()));
      } while (done.isEmpty());
      return meter.progress(done.get());
    } finally {
      reads.arrived(definition.name());
      leave();
    }
  }

  /** Returns the generation if the goal is met, or null to plan again. */
  private @Nullable Generation attempt() throws InterruptedException {
    pulse().throwIfCancelled();
    Generation chosen = null;
    try {
      chosen = planner.choose().orElse(null);
      rebuilding = chosen != null && (goal == Goal.REBUILD || chosen.role() != Role.LIVE);
      if (chosen != null && !pulse().isStandingBy()) {
        inspect(chosen);
      }
      Worker sharing = workerFor(chosen);
      if (chosen != null && sharing != null) {
        return sharing.work(chosen);
      }
      try (Store.Lease lease = chosen == null ? null : store.tryLease(chosen)) {
        if (chosen == null || lease == null) {
          return standBy(chosen);
        }
        standingBy = false;
        return write(chosen);
      }
    } catch (ConflictException _) {
      LOG.debug("{} was changed by another writer", definition.name());
      return null;
    } catch (LostStatesException e) {
      if (chosen == null || chosen.role() == Role.LIVE) {
        throw e.of(definition.name());
      }
      planner.discard(chosen);
      return null;
    } catch (SourceMismatchException e) {
      if (chosen == null
          || chosen.role() == Role.LIVE
          || chosen.position().equals(Position.START)) {
        throw new TwofoldException(definition.name() + ": " + e.getMessage(), e);
      }
      planner.discard(chosen);
      return null;
    } catch (SourceUnavailableException e) {
      leave();
      throw e;
    }
  }

  /** Finds damage now, which a quiet source or a warm cache could hide for long. */
  private void inspect(Generation chosen) {
    store.requireStates(chosen);
    if (chosen.role() == Role.LIVE) {
      store.restoreView(chosen);
    }
  }

  /** Returns null unless the work can be shared with other processes. */
  private @Nullable Worker workerFor(@Nullable Generation chosen) throws InterruptedException {
    Worker earlier = worker;
    if (earlier != null && (chosen == null || !earlier.isFor(chosen))) {
      leave();
      earlier.forgetGroup();
    }
    if (worker == null && chosen != null && source instanceof PartitionedSource partitioned) {
      Claims claims = store.claims().orElse(null);
      if (claims != null) {
        worker =
            new Worker(
                new Worker.Site(definition, partitioned, store, claims, reads, settings),
                goal,
                meter,
                chosen);
      }
    }
    return worker;
  }

  private void leave() {
    if (worker != null) {
      worker.close();
      worker = null;
    }
  }

  private @Nullable Generation standBy(@Nullable Generation chosen) throws InterruptedException {
    reads.arrived(definition.name());
    if (chosen == null && goal != Goal.FOLLOW) {
      throw new TwofoldException(
          "Another version of "
              + definition.name()
              + " is live and running. Stop it first, or run `twofold rebuild "
              + definition.name()
              + "`.");
    }
    if (!standingBy) {
      LOG.info(
          "{} stands by: another {} is writing it",
          definition.name(),
          chosen == null ? "version" : "process");
      standingBy = true;
    }
    pulse().standBy();
    caughtUp = true;
    if (goal != Goal.FOLLOW && chosen != null && chosen.role() == Role.LIVE) {
      if (awaited == null) {
        awaited =
            Backlog.read(source, definition, chosen.ledger().checkpoint(), Position.END).last();
      }
      if (!awaited.isAfter(chosen.position())) {
        return chosen;
      }
    }
    Thread.sleep(STANDBY_POLL);
    return null;
  }

  private @Nullable Generation write(Generation chosen) throws InterruptedException {
    try (Replay<?> replay = new Replay<>(definition, store, chosen, reads, settings, meter)) {
      int lostRaces = 0;
      for (boolean atHead = false; ; ) {
        Replay.Pause pause = replay.advance();
        Generation generation = replay.generation();
        // A quiet writer commits nothing, so only this tells it of a switch or a cancellation.
        if (pause == Replay.Pause.QUIET && !store.isUnchanged(generation)) {
          return null;
        }
        atHead |= pause != Replay.Pause.QUIET;
        boolean last = pause == Replay.Pause.END || goal != Goal.FOLLOW;
        if (atHead && generation.role() == Role.LIVE) {
          caughtUp = true;
          if (last) {
            return generation;
          }
        } else if (atHead && goLive(generation, pause)) {
          return last ? generation.with(Role.LIVE) : null;
        } else if (pause == Replay.Pause.CAUGHT_UP && ++lostRaces > RACES_TO_LOSE) {
          store.live(definition.name()).ifPresent(this::holdBack);
        }
      }
    }
  }

  /**
   * Under steady writes the live generation may be a moment ahead at every try. A commit that
   * changes nothing makes its writer start over, which leaves time to switch.
   */
  private void holdBack(Generation live) {
    try (Store.Transaction transaction = store.begin(live)) {
      transaction.commit(Changes.of(live.ledger()));
    } catch (ConflictException _) {
      // It has just committed. The next try comes with the next batch.
    }
  }

  /** Switches readers, unless the live generation has events that this one still lacks. */
  private boolean goLive(Generation built, Replay.Pause pause) throws InterruptedException {
    Generation live = store.live(definition.name()).orElse(null);
    Position limit = pause == Replay.Pause.END ? Position.END : built.position();
    if (live != null && live.position().isAfter(limit)) {
      // It may be ahead only by events that this projection does not read.
      if (pause != Replay.Pause.QUIET
          || Backlog.read(source, definition, built.ledger().checkpoint(), live.position()).events()
              > 0) {
        return false;
      }
      limit = live.position();
    }
    if (live != null && goal != Goal.REBUILD) {
      planner.requireNoLoss(built, live);
    }
    boolean switched = store.promote(built, limit, Role.PREVIOUS);
    if (switched) {
      LOG.debug("{} switched readers to generation {}", definition.name(), built.id());
    }
    return switched;
  }
}
