package dev.twofold.runtime.internal.emit;

import dev.twofold.runtime.emit.Destination;
import dev.twofold.runtime.emit.Outgoing;
import dev.twofold.runtime.emit.Outlet;
import dev.twofold.runtime.internal.sql.SqlStore;
import dev.twofold.runtime.internal.store.Changes;
import dev.twofold.runtime.internal.store.Cursor;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.Interest;
import dev.twofold.runtime.source.PartitionedSource;
import dev.twofold.runtime.source.SourceMismatchException;
import dev.twofold.runtime.source.SourceUnavailableException;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sends one projection's outbox. Only a live generation starts sending, and it leaves out what
 * earlier generations have emitted. The cursor moves after the events have arrived, so after a
 * crash the same events are sent again, and the outlet passes over them.
 */
final class Relay implements AutoCloseable {
  private static final int PAGE = 256;

  private final ProjectionDefinition<?> projection;
  private final EventSource source;
  private final SqlStore store;
  private final Destination destination;
  private final EventIds ids;
  private final Set<Long> ofThisSource = new HashSet<>();
  private @Nullable Outlet outlet;

  Relay(
      ProjectionDefinition<?> projection,
      EventSource source,
      SqlStore store,
      Destination destination) {
    this.projection = projection;
    this.source = source;
    this.store = store;
    this.destination = destination;
    ids = new EventIds(projection.name());
  }

  /** Sends all that is committed. */
  void drain() throws InterruptedException {
    try {
      if (Emitter.emits(projection)) {
        // A refusal should come at once, not with the first event.
        outlet();
      }
      while (step()) {
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
      }
    } catch (SourceUnavailableException outage) {
      close();
      throw outage;
    }
  }

  private boolean step() throws InterruptedException {
    Cursor stored = store.outbox().cursor(projection.name());
    List<Generation> all = store.generations(projection.name());
    Generation live = Generation.liveAmong(all).orElse(null);
    if (live == null) {
      return false;
    }
    Cursor cursor = stored == null ? Cursor.start(live) : stored;
    Generation current = find(all, cursor.generation());
    Cursor moved;
    if (current != null && cursor.next() < current.ledger().emitted() && isOfThisSource(current)) {
      moved = send(cursor, current, find(all, cursor.replaced()));
    } else if (cursor.generation() == live.id() || !isOfThisSource(live)) {
      return false;
    } else if (accepts(cursor.checkpoint())) {
      moved = cursor.switchTo(live, current);
    } else {
      // Marks from another log mean nothing here. The outlet finds out what is already there.
      moved = Cursor.start(live);
    }
    store.outbox().move(projection.name(), stored, moved);
    return true;
  }

  private Cursor send(Cursor from, Generation generation, @Nullable Generation replaced)
      throws InterruptedException {
    List<Changes.Outgoing> page = store.outbox().read(generation, from.next(), PAGE);
    List<Outgoing> events = new ArrayList<>();
    Cursor cursor = from;
    Set<Position> owed = null;
    boolean partitioned = source instanceof PartitionedSource;
    for (Changes.Outgoing row : page) {
      Cursor.Mark mark = cursor.last().following(row.cause());
      boolean isNew =
          partitioned ? !cursor.floorOffsets().isPast(row.cause()) : mark.isAfter(cursor.floor());
      if (!isNew && replaced != null && replaced.ledger().parked() > 0) {
        // An event that the earlier generation parked lies below the floor, but never emitted.
        owed = owed == null ? store.outbox().parkedCauses(replaced) : owed;
        isNew = owed.contains(row.cause());
      }
      if (isNew) {
        events.add(ids.identify(cursor.sequence(), row.event()));
      }
      cursor = cursor.past(mark, isNew, generation, partitioned);
    }
    if (!events.isEmpty()) {
      outlet().send(events);
    }
    return cursor;
  }

  /** What a store made from a test file, say, must never reach a server. */
  private boolean isOfThisSource(Generation generation) throws InterruptedException {
    if (!ofThisSource.contains(generation.id()) && accepts(generation.ledger().checkpoint())) {
      ofThisSource.add(generation.id());
    }
    return ofThisSource.contains(generation.id());
  }

  private boolean accepts(Checkpoint checkpoint) throws InterruptedException {
    try {
      if (source instanceof PartitionedSource partitioned) {
        // The records at an old checkpoint may be gone.
        partitioned.ends(checkpoint);
        return true;
      }
      try (Feed feed = source.open(Interest.of(List.of(projection)), checkpoint)) {
        feed.next();
        return true;
      }
    } catch (SourceMismatchException _) {
      return false;
    }
  }

  private static @Nullable Generation find(List<Generation> all, long id) {
    return all.stream().filter(generation -> generation.id() == id).findFirst().orElse(null);
  }

  private Outlet outlet() throws InterruptedException {
    if (outlet == null) {
      outlet = destination.open(projection);
    }
    return outlet;
  }

  @Override
  public void close() {
    if (outlet != null) {
      outlet.close();
      outlet = null;
    }
  }
}
