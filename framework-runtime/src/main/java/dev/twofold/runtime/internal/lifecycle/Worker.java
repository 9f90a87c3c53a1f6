package dev.twofold.runtime.internal.lifecycle;

import dev.twofold.runtime.internal.replay.Meter;
import dev.twofold.runtime.internal.replay.Replay;
import dev.twofold.runtime.internal.replay.Settings;
import dev.twofold.runtime.internal.replay.SharedReads;
import dev.twofold.runtime.internal.store.Batches;
import dev.twofold.runtime.internal.store.Claims;
import dev.twofold.runtime.internal.store.ConflictException;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.model.Role;
import dev.twofold.runtime.model.Workers;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.Offsets;
import dev.twofold.runtime.source.PartitionedSource;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes this process's share of a generation from a partitioned source. The source's group says
 * which partitions are its own, and a claim in the store fences whoever had them before. When the
 * share changes it starts afresh from the store, so no cached state outlives its partition.
 */
final class Worker implements AutoCloseable {
  private static final Duration IDLE_POLL = Duration.ofMillis(50);
  private static final Duration FOLLOWING_POLL = Duration.ofMillis(500);

  /** What all of a job's workers have in common. */
  record Site(
      ProjectionDefinition<?> definition,
      PartitionedSource source,
      Store store,
      Claims claims,
      SharedReads reads,
      Settings settings) {
    String group(Generation generation) {
      return definition.name() + "." + generation.id() + "." + claims.storeId();
    }
  }

  private final Site site;
  private final Goal goal;
  private final Meter meter;
  private final long generationId;
  private final Switchover switchover;
  private final RebuildHelp help;
  private final Offsets target;
  private final String group;

  private final PartitionedSource.Membership membership;
  private volatile @Nullable String aloneBecause;
  private volatile boolean leads;
  private long nextLook = System.nanoTime();

  Worker(Site site, Goal goal, Meter meter, Generation generation) throws InterruptedException {
    this.site = site;
    this.goal = goal;
    this.meter = meter;
    generationId = generation.id();
    switchover = new Switchover(site, goal);
    help = new RebuildHelp(site);
    aloneBecause = aloneBecause(site);
    target = site.source().ends(generation.ledger().checkpoint());

    group = site.group(generation);
    membership = site.source().join(group);
  }

  private static @Nullable String aloneBecause(Site site) {
    ProjectionDefinition<?> definition = site.definition();
    if (definition.hasShared()) {
      return "it has shared state";
    } else if (definition.usesSql()) {
      return "its SQL may touch any row";
    }
    return switch (definition.partitioning()) {
      case NONE -> "it has one state for all streams";
      case BY_KEY -> "its keys may cross topic partitions";
      case BY_STREAM -> site.source().needsOneWorker() ? "one worker was asked for" : null;
    };
  }

  /** The group elects a leader, by giving it the first partition. */
  boolean leads() {
    return leads;
  }

  boolean isFor(Generation generation) {
    return generation.id() == generationId;
  }

  /**
   * Works until the goal is met, by whichever workers, and returns the generation.
   *
   * @throws ConflictException when its role or this worker's share has changed
   */
  Generation work(Generation chosen) throws InterruptedException {
    if (aloneBecause == null) {
      // Rows that one worker wrote have no origin to guard them, so that choice is final.
      aloneBecause = site.claims().workers(chosen).flatMap(Workers::oneActiveBecause).orElse(null);
    }
    Set<Integer> share = share();
    if (share.isEmpty()) {
      return until(
          chosen,
          share,
          () -> {
            meter.pulse.standBy();
            Thread.sleep(IDLE_POLL);
          });
    }
    try (Claims.Claim claim = site.claims().claim(chosen, share, aloneBecause);
        Replay<?> replay = replay(claim, share)) {
      return until(
          chosen,
          share,
          () -> {
            if (replay.advance() == Replay.Pause.QUIET && !claim.isHeld()) {
              throw new ConflictException();
            }
            mirror(replay.generation(), share);
          });
    }
  }

  private interface Turn {
    void take() throws InterruptedException;
  }

  private Generation until(Generation chosen, Set<Integer> share, Turn turn)
      throws InterruptedException {
    while (true) {
      turn.take();
      Generation done = look(chosen);
      if (done != null) {
        return done;
      }
      requireShare(share);
    }
  }

  private Set<Integer> share() {
    Set<Integer> assigned = membership.assigned();
    leads = assigned.contains(0);
    if (aloneBecause == null) {
      return assigned;
    }
    return leads ? membership.partitions() : Set.of();
  }

  private void requireShare(Set<Integer> share) {
    if (!share().equals(share)) {
      throw new ConflictException();
    }
  }

  private Replay<?> replay(Claims.Claim claim, Set<Integer> share) {
    EventSource events =
        (_, after) -> {
          Feed feed = site.source().openPartitions(share, after);
          return new Feed() {
            @Override
            public Batch next() throws InterruptedException {
              requireShare(share);
              return feed.next();
            }

            @Override
            public void close() {
              feed.close();
            }
          };
        };
    // Each batch begins on the generation as the last one committed it.
    Batches mirrored =
        committed -> {
          mirror(committed, share);
          return claim.begin(committed);
        };
    return new Replay<>(
        site.definition(),
        site.store(),
        mirrored,
        aloneBecause == null,
        claim.generation(),
        site.reads().of(events, site.definition()),
        site.settings(),
        meter);
  }

  private void mirror(Generation committed, Set<Integer> share) {
    Offsets offsets = Offsets.of(committed.ledger().checkpoint());
    membership.mirror(
        share.stream().collect(Collectors.toMap(partition -> partition, offsets::at)));
  }

  /** Sees how far all workers have come, and returns the generation if the goal is met. */
  private @Nullable Generation look(Generation chosen) throws InterruptedException {
    boolean following = goal == Goal.FOLLOW && chosen.role() == Role.LIVE;
    if (following && System.nanoTime() - nextLook < 0) {
      return null;
    }
    nextLook = System.nanoTime() + FOLLOWING_POLL.toNanos();
    List<Generation> all = site.store().generations(chosen.projection());
    Generation stored =
        all.stream()
            .filter(g -> isFor(g) && g.role() == chosen.role())
            .findFirst()
            .orElseThrow(ConflictException::new);
    if (following) {
      help.offer(stored, all);
    } else if (Offsets.of(stored.ledger().checkpoint()).covers(target)) {
      if (stored.role() == Role.LIVE) {
        return stored;
      }
      switchover.attempt(stored, Generation.liveAmong(all));
    }
    return null;
  }

  /** Discards the group of a replaced generation, whose lag would grow for ever. Close first. */
  void forgetGroup() {
    site.source().forget(group);
  }

  @Override
  public void close() {
    switchover.close();
    help.close();
    membership.close();
  }
}
