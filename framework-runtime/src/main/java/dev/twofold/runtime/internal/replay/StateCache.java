package dev.twofold.runtime.internal.replay;

import static java.util.Objects.requireNonNull;

import dev.twofold.runtime.internal.store.StateRow;
import dev.twofold.runtime.internal.store.Store;
import java.util.ArrayList;
import java.util.List;

/** A generation's states in memory: those of the open batch, and recent ones up to a budget. */
final class StateCache<S> {
  private static final int SLOT_BYTES = 200;
  private static final int OBJECT_BYTES_PER_JSON_BYTE = 4;

  private final long budget;
  private final SlotTable<S> slots = new SlotTable<>();
  private final List<Slot<S>> changed = new ArrayList<>();
  private long bytes;

  /** Whether every stored partition is here, so that a miss needs no query. */
  private boolean complete;

  StateCache(long budget, boolean storeIsEmpty) {
    this.budget = budget;
    this.complete = storeIsEmpty;
  }

  /** Loads the partitions that these events need, in one query. */
  void load(List<Delivery> deliveries, Store.Transaction transaction) {
    if (complete) {
      return;
    }
    List<String> missing = new ArrayList<>();
    for (Delivery delivery : deliveries) {
      if (delivery.key != null && slots.find(delivery.key, delivery.hash) == null) {
        missing.add(add(delivery.key, delivery.hash).key);
      }
    }
    if (!missing.isEmpty()) {
      for (StateRow row : transaction.load(missing)) {
        Slot<S> slot = requireNonNull(slots.find(row.partition(), SlotTable.hash(row.partition())));
        slot.json = row.state();
        slot.stored = true;
        slot.origin = row.origin();
        weigh(slot, row.state().length);
      }
    }
  }

  void prefetch(List<Delivery> deliveries) {
    slots.prefetch(deliveries);
  }

  /** Returns a loaded partition, which from now on counts as changed. */
  Slot<S> change(String key, int hash) {
    Slot<S> slot = slots.find(key, hash);
    if (slot == null) {
      slot = add(key, hash);
    }
    if (!slot.changed) {
      slot.changed = true;
      changed.add(slot);
    }
    return slot;
  }

  private Slot<S> add(String key, int hash) {
    // A copy lies beside its slot and its state, so that all three are fetched from memory at once.
    Slot<S> slot = new Slot<>(String.valueOf(key.toCharArray()));
    slots.add(slot, hash);
    bytes += SLOT_BYTES + 2L * key.length();
    return slot;
  }

  void weigh(Slot<S> slot, int jsonLength) {
    bytes += (long) OBJECT_BYTES_PER_JSON_BYTE * (jsonLength - slot.jsonLength);
    slot.jsonLength = jsonLength;
  }

  List<Slot<S>> changed() {
    return changed;
  }

  boolean isFull() {
    return bytes > budget;
  }

  void committed() {
    for (Slot<S> slot : changed) {
      slot.changed = false;
      slot.result = null;
      slot.stored = slot.state != null || slot.json != null;
    }
    changed.clear();
    if (isFull()) {
      slots.retain(_ -> false);
      bytes = 0;
      complete = false;
    }
  }

  /** Forgets the changed states, which handlers may have left half changed. */
  void undo() {
    for (Slot<S> slot : changed) {
      slots.remove(slot);
      weigh(slot, 0);
      bytes -= SLOT_BYTES + 2L * slot.key.length();
      complete &= !slot.stored;
    }
    changed.clear();
  }
}
