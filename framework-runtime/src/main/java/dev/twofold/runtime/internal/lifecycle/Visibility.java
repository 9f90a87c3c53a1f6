package dev.twofold.runtime.internal.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.twofold.runtime.internal.lifecycle.Runner.Running;
import dev.twofold.runtime.internal.replay.Backlog;
import dev.twofold.runtime.internal.store.Blueprint;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.internal.store.StoreUnavailableException;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.Offsets;
import dev.twofold.runtime.source.PartitionedSource;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells when readers see the events of a source. */
record Visibility(EventSource source, Store store) {
  private static final Duration POLL = Duration.ofMillis(20);

  /**
   * Waits until readers see every event of a projection up to a position, whichever process writes
   * it. Only the deadline's interrupt ends a wait for a source that is down.
   */
  void await(ProjectionDefinition<?> definition, @Nullable Running local, Position position)
      throws InterruptedException {
    Blueprint blueprint = Blueprint.of(definition);
    Position target = position;
    boolean exact = false;
    Offsets ends = null;
    for (int round = 0; ; round++) {
      boolean finished = local != null && local.outcome().isDone();
      Optional<Generation> live;
      try {
        live = store.live(definition.name()).filter(g -> g.blueprint().equals(blueprint));
      } catch (StoreUnavailableException _) {
        live = Optional.empty();
      }
      if (live.isPresent() && source instanceof PartitionedSource partitioned) {
        // One number cannot say how far each partition must come, so all are waited for.
        Checkpoint reached = live.get().ledger().checkpoint();
        ends = ends == null ? partitioned.ends(reached) : ends;
        exact = true;
        if (Offsets.of(reached).covers(ends)) {
          return;
        }
      } else if (live.isPresent() && !target.isAfter(live.get().position())) {
        return;
      }
      if (finished) {
        requireNonNull(local).join();
      }
      boolean overdue = position.equals(Position.END) || round > 5;
      if (live.isPresent()
          && !exact
          && overdue
          && (local == null || finished || local.job().hasSettled())) {
        target =
            Backlog.read(source, definition, live.get().ledger().checkpoint(), position).last();
        exact = true;
      } else {
        Thread.sleep(Math.min(1L << Math.min(round, 8), POLL.toMillis()));
      }
    }
  }
}
