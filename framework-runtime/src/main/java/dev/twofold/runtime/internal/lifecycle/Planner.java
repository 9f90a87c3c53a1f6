package dev.twofold.runtime.internal.lifecycle;

import dev.twofold.runtime.internal.store.Blueprint;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.model.Role;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.Interest;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Chooses the generation that a job writes, from what is stored and what it has seen. */
final class Planner {
  private final ProjectionDefinition<?> definition;
  private final Blueprint blueprint;
  private final EventSource source;
  private final Store store;
  private final Goal goal;

  /** The generation that this job is filling, or 0. */
  private long building;

  private boolean wasLive;

  Planner(ProjectionDefinition<?> definition, EventSource source, Store store, Goal goal) {
    this.source = source;
    this.definition = definition;
    this.blueprint = Blueprint.of(definition);
    this.store = store;
    this.goal = goal;
  }

  /** Returns the generation to write, or nothing while another version of the code is in charge. */
  Optional<Generation> choose() throws InterruptedException {
    List<Generation> all = store.generations(definition.name());
    Generation live = last(all, g -> g.role() == Role.LIVE);
    Generation chosen;
    if (goal != Goal.REBUILD && live != null && isMine(live)) {
      chosen = live;
    } else if (building != 0) {
      chosen = last(all, g -> g.id() == building);
      if (chosen == null) {
        throw new TwofoldException(
            "The rebuild of "
                + definition.name()
                + " was cancelled, or a later one went live first.");
      }
    } else if (goal == Goal.REBUILD && definition.usesSql()) {
      chosen = restartInPlace(all);
    } else if (goal == Goal.REBUILD) {
      requireReadableSource();
      chosen = resumeOrCreate(all, Role.BUILDING);
    } else if (live == null) {
      chosen = resumeOrCreate(all, Role.LIVE);
    } else {
      chosen = replace(live, all);
    }
    if (chosen != null) {
      wasLive |= chosen.role() == Role.LIVE;
      building = goal == Goal.REBUILD || chosen.role() != Role.LIVE ? chosen.id() : 0;
    }
    return Optional.ofNullable(chosen);
  }

  /**
   * Drops a half-built generation that cannot be carried on, so that the next choice starts anew.
   */
  void discard(Generation generation) {
    store.drop(generation);
    building = 0;
  }

  /** The live generation is from other code: newer, in a rolling deployment, or older. */
  private @Nullable Generation replace(Generation live, List<Generation> all) {
    Generation kept = last(all, g -> isMine(g) && g.role() != Role.BUILDING);
    // Replaced code stays out of the way, unless it is the newer one and only lost a gap in its
    // lease.
    if (wasLive && (kept == null || kept.role() == Role.REJECTED || kept.id() < live.id())) {
      return null;
    }
    if (kept != null && kept.role() == Role.REJECTED) {
      throw new TwofoldException(
          "Someone switched "
              + definition.name()
              + " back from this version of its code. Run the earlier code, or "
              + rebuildCommand()
              + " to go live with this.");
    }
    if (definition.usesSql()) {
      throw new TwofoldException(
          "The logic of "
              + definition.name()
              + " has changed, and its handlers write their own tables, which cannot be rebuilt beside the old ones. Run "
              + rebuildCommand()
              + " to clear and refill them.");
    }
    if (kept == null) {
      return resumeOrCreate(all, Role.BUILDING);
    }
    try (Store.Lease unused = store.tryLease(live)) {
      return unused == null ? null : kept;
    }
  }

  private Generation resumeOrCreate(List<Generation> all, Role role) {
    Generation unfinished = last(all, g -> g.role() == Role.BUILDING && isMine(g));
    return unfinished != null
        ? unfinished
        : store.create(blueprint, role, all, definition.hasReset() ? this::reset : null);
  }

  private Generation restartInPlace(List<Generation> all) throws InterruptedException {
    if (!definition.hasReset() && all.stream().anyMatch(g -> !g.ledger().handled().isEmpty())) {
      throw new TwofoldException(
          "A rebuild of "
              + definition.name()
              + " would run its SQL a second time. Add a @WhenReset method that clears its tables.");
    }
    requireReadableSource();
    return store.create(blueprint, Role.LIVE, all, this::reset);
  }

  /** A mistyped file or address must fail before a rebuild clears or creates anything. */
  private void requireReadableSource() throws InterruptedException {
    try (Feed feed = source.open(Interest.of(List.of(definition)), Checkpoint.START)) {
      feed.next();
    }
  }

  private void reset(Handle sql) {
    try {
      definition.newHandler().reset(sql);
    } catch (Exception e) {
      throw new TwofoldException(
          "The @WhenReset method of " + definition.name() + " failed: " + e, e);
    }
  }

  /**
   * Refuses to let a generation go live by itself if it has seen less than the live one: a renamed
   * event class or a scavenged source would otherwise lose data in silence.
   */
  static void requireNoLoss(Generation built, Generation live) {
    List<String> losses = new ArrayList<>();
    live.ledger()
        .handled()
        .forEach((type, before) -> {
          long now = built.ledger().handled().getOrDefault(type, 0L);
          if (now < before) {
            losses.add(type + " " + now + " instead of " + before);
          }
        });
    if (!losses.isEmpty()) {
      throw new TwofoldException(
          "The new generation of "
              + built.projection()
              + " handled fewer events than the live one ("
              + String.join(", ", losses)
              + "), so readers stay on the old one. Was an event class renamed, or the source scavenged? If the difference is intended, run `twofold rebuild "
              + built.projection()
              + "`.");
    }
  }

  private String rebuildCommand() {
    return "`twofold rebuild " + definition.name() + "`";
  }

  private boolean isMine(Generation generation) {
    return generation.blueprint().equals(blueprint);
  }

  private static @Nullable Generation last(List<Generation> all, Predicate<Generation> test) {
    return all.reversed().stream().filter(test).findFirst().orElse(null);
  }
}
