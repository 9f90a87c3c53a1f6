package dev.twofold.runtime.internal.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.twofold.runtime.codec.Output;
import dev.twofold.runtime.internal.encode.StateWriter;
import dev.twofold.runtime.internal.json.ValueReader;
import dev.twofold.runtime.internal.store.Batches;
import dev.twofold.runtime.internal.store.Changes;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.Ledger;
import dev.twofold.runtime.internal.store.RejectedDataException;
import dev.twofold.runtime.internal.store.StateRow;
import dev.twofold.runtime.model.ParkedEvent;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.spi.Handler;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Applies events to a generation in log order, and commits them in batches. Each changed state is
 * written once in a batch.
 */
final class Fold<S> implements AutoCloseable {
  private static final int MAX_CHANGED = 250_000;
  private static final int LOOKUPS_AT_ONCE = 128;

  private final ProjectionDefinition<S> definition;
  private final Batches store;
  private final Settings settings;
  private final Handler<S> handler;
  private final boolean reloads;
  private final boolean publishes;
  private final boolean guardsOrigins;
  private final StateCache<S> cache;
  private final ValueReader reader = new ValueReader();
  private final StateWriter writer = new StateWriter();
  private final Set<String> parkedPartitions;

  /** Why the batch's first event is parked, if it is the one that failed. */
  private @Nullable String parkingCause;

  private Generation generation;
  private Pending pending;
  private @Nullable Object shared;

  Fold(
      ProjectionDefinition<S> definition,
      Batches store,
      Generation generation,
      Settings settings,
      Set<String> parkedPartitions,
      boolean guardsOrigins) {
    this.guardsOrigins = guardsOrigins;
    this.definition = definition;
    this.store = store;
    this.generation = generation;
    this.settings = settings;
    this.parkedPartitions = new HashSet<>(parkedPartitions);
    handler = definition.newHandler();
    reloads = handler.reloadsEachEvent() || settings.steps() != null;
    publishes = settings.publishesResults() && definition.resultStream() != null;
    cache = new StateCache<>(settings.memory(), generation.ledger().handled().isEmpty());
    pending = new Pending(store.begin(generation));
  }

  Generation generation() {
    return generation;
  }

  Pending pending() {
    return pending;
  }

  boolean isFull() {
    return cache.isFull()
        || cache.changed().size() >= MAX_CHANGED
        || pending.bytes > settings.memory();
  }

  /** Sets a partition's events aside from now on. */
  void park(String partition, String cause) {
    parkedPartitions.add(partition);
    parkingCause = cause;
  }

  void apply(List<Delivery> deliveries, IntFunction<Checkpoint> checkpoints) throws EventFailure {
    cache.load(deliveries, pending.transaction);
    for (int at = 0; at < deliveries.size(); at += LOOKUPS_AT_ONCE) {
      List<Delivery> some =
          deliveries.subList(at, Math.min(deliveries.size(), at + LOOKUPS_AT_ONCE));
      cache.prefetch(some);
      applyEach(some, checkpoints);
    }
  }

  private void applyEach(List<Delivery> deliveries, IntFunction<Checkpoint> checkpoints)
      throws EventFailure {
    try {
      for (Delivery delivery : deliveries) {
        pending.begin(delivery, checkpoints);
        String key = delivery.key;
        if (isToldToFail(delivery) && !parkedPartitions.contains(key)) {
          throw new TwofoldException("It was told to fail, with --fail-event (failEvent in Java)");
        }
        if (key == null) {
          throw new EventFailure(requireNonNull(delivery.keyFailure), true);
        }
        if (!delivery.unmapped) {
          pending.count(delivery.eventType());
        }
        if (parkedPartitions.contains(key)) {
          setAside(delivery, key);
        } else if (delivery.unmapped) {
          throw new TwofoldException(delivery.event.bodyText());
        } else {
          handle(delivery, cache.change(key, delivery.hash));
        }
      }
    } catch (EventFailure e) {
      throw e;
    } catch (Exception | StackOverflowError | AssertionError | LinkageError e) {
      pending.transaction.rethrowIfStoreFailed(e);
      throw new EventFailure(e, true);
    }
  }

  private boolean isToldToFail(Delivery delivery) {
    Set<Settings.Mark> failing = settings.failing();
    return !failing.isEmpty()
        && failing.contains(
            new Settings.Mark(definition.name(), delivery.streamId(), delivery.sequenceNumber()));
  }

  private void setAside(Delivery delivery, String key) {
    String cause = pending.size == 1 ? parkingCause : null;
    pending.parked.add(
        new ParkedEvent(
            generation.ledger().parked() + pending.parked.size(),
            key,
            pending.cause(),
            delivery.event,
            cause));
  }

  private void handle(Delivery delivery, Slot<S> slot) throws Exception {
    if (guardsOrigins && slot.origin != delivery.origin) {
      settle(slot, delivery.origin);
    }
    if (shared == null && definition.hasShared()) {
      String stored = generation.ledger().shared();
      shared =
          stored == null
              ? handler.initialShared()
              : reader.read(stored.getBytes(UTF_8), handler::readShared);
    }
    S state = slot.state;
    boolean isNew = state == null && slot.json == null;
    if (state == null && slot.json != null) {
      state = reader.read(slot.json, handler::readState);
    } else if (state == null) {
      state = handler.initial();
      state =
          delivery.deletion ? state : present(handler.created(state, shared, delivery, pending));
    }
    byte[] before = publishes && !isNew ? writer.write(state, handler::writeResult) : null;
    state =
        present(
            delivery.deletion
                ? handler.deleted(state, shared, delivery, pending)
                : handler.apply(state, shared, delivery, pending));
    slot.state = null;
    slot.json = null;
    if (!pending.removing) {
      keep(slot, state);
    }
    if (publishes) {
      ResultEvents.publish(
          definition, slot.key, before, pending.removing ? null : slot.result, pending);
    }
    if (reloads && shared != null) {
      shared = reader.read(writer.write(shared, handler::writeShared), handler::readShared);
    }
  }

  /** Ties a state to one partition of the source, so that two workers never both change it. */
  private void settle(Slot<S> slot, int origin) {
    if (slot.origin != Batch.NO_ORIGIN) {
      throw StateRow.moved(slot.origin, origin);
    }
    slot.origin = origin;
    if (slot.stored) {
      pending.transaction.remember(slot.key, origin);
    }
  }

  private void keep(Slot<S> slot, S state) throws Exception {
    if (!handler.isOrdinary(state, shared)) {
      // A later event of the batch could replace the value that cannot be stored.
      byte[] json = writer.write(state, handler::writeState);
      pending.transaction.requireStorable(new StateRow(slot.key, json, null, slot.origin));
      if (shared != null) {
        writer.write(shared, handler::writeShared);
      }
    }
    if (reloads) {
      slot.json = writer.write(state, handler::writeState);
    } else {
      slot.state = state;
    }
    // After every event, or a transform that throws would fail only where a batch happens to end.
    if (definition.hasResults()) {
      boolean waits = !reloads && !publishes && handler.isOwnResult(state);
      slot.result = waits ? null : writer.write(state, handler::writeResult);
    }
  }

  private S present(@Nullable S state) {
    if (state == null) {
      throw new TwofoldException("The handler returned null as the next state");
    }
    return state;
  }

  /** Returns the ledger with this batch's counts, at a checkpoint. */
  Ledger ledger(Checkpoint checkpoint, double fraction) {
    Ledger last = generation.ledger();
    return new Ledger(
        checkpoint,
        fraction,
        last.shared(),
        pending.handledAfter(last.handled()),
        last.emitted() + pending.emitted.size(),
        last.parked() + pending.parked.size(),
        null);
  }

  /** Commits the open batch, and starts the next. */
  void commit(Ledger ledger) throws EventFailure {
    Changes changes = changes(ledger);
    try {
      generation = pending.transaction.commit(changes);
    } catch (RejectedDataException e) {
      throw new EventFailure(e, false);
    }
    Pending done = pending;
    done.transaction.close();
    pending = new Pending(store.begin(generation));
    cache.committed();
    parkingCause = done.size == 0 ? parkingCause : null;
    Announcements.announce(generation, changes, done, settings);
  }

  private Changes changes(Ledger ledger) throws EventFailure {
    List<StateRow> inserted = new ArrayList<>();
    List<StateRow> updated = new ArrayList<>();
    List<String> removed = new ArrayList<>();
    try {
      for (Slot<S> slot : cache.changed()) {
        StateRow row = row(slot);
        if (row != null) {
          (slot.stored ? updated : inserted).add(row);
        } else if (slot.stored) {
          removed.add(slot.key);
        }
      }
      if (shared != null && pending.size > 0) {
        ledger = ledger.withShared(new String(writer.write(shared, handler::writeShared), UTF_8));
      }
    } catch (Exception | StackOverflowError | AssertionError | LinkageError e) {
      throw new EventFailure(e, false);
    }
    return new Changes(
        ledger, inserted, updated, removed, pending.emitted, pending.parked, pending.unparked);
  }

  /** Returns null if the partition has no state. */
  private @Nullable StateRow row(Slot<S> slot) throws Exception {
    byte[] json = slot.state == null ? slot.json : writer.write(slot.state, handler::writeState);
    if (json == null) {
      if (slot.origin != Batch.NO_ORIGIN) {
        pending.transaction.remember(slot.key, slot.origin);
      }
      return null;
    }
    if (slot.state != null && slot.result == null && definition.hasResults()) {
      slot.result = writer.write(slot.state, Output::write);
    }
    cache.weigh(slot, json.length);
    return new StateRow(slot.key, json, slot.result, slot.origin);
  }

  /** Undoes the open batch, and starts it again. */
  void undo() {
    pending.transaction.close();
    pending = new Pending(store.begin(generation));
    cache.undo();
    shared = null;
  }

  @Override
  public void close() {
    pending.transaction.close();
  }
}
