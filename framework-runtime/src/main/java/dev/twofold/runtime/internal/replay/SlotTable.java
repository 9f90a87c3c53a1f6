package dev.twofold.runtime.internal.replay;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds partitions by key. In a hash map, half of a replay goes to waiting for memory, five times
 * in a row for each event. This table can {@linkplain #prefetch wait for many events at once}.
 */
final class SlotTable<S> {
  private static final int FREE = 0;

  /** It is random so that nobody can choose keys that collide. No result depends on it. */
  private static final long MULTIPLIER = ThreadLocalRandom.current().nextLong() << 3 | 5;

  /** Open addressing, at most half full. */
  private int[] hashes = new int[1 << 8];

  private @Nullable Slot<S>[] slots = newSlots(hashes.length);
  private int size;

  /** Keeps the compiler from removing the reads that {@link #prefetch} makes. */
  @SuppressWarnings("UnusedVariable")
  private int prefetched;

  static int hash(String key) {
    long hash = 1;
    for (int i = 0; i < key.length(); i++) {
      hash = hash * MULTIPLIER + key.charAt(i);
    }
    return (int) (((hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32) | Integer.MIN_VALUE;
  }

  @Nullable Slot<S> find(String key, int hash) {
    for (int at = candidate(hash, hash); hashes[at] != FREE; at = candidate(hash, at + 1)) {
      if (requireNonNull(slots[at]).key.equals(key)) {
        return slots[at];
      }
    }
    return null;
  }

  /** Returns the first place from an index on that has the hash, or is free. */
  private int candidate(int hash, int from) {
    int at = from & (hashes.length - 1);
    while (hashes[at] != hash && hashes[at] != FREE) {
      at = (at + 1) & (hashes.length - 1);
    }
    return at;
  }

  /** Draws these events' partitions into the processor's cache, in loops whose reads overlap. */
  void prefetch(List<Delivery> deliveries) {
    int[] places = new int[deliveries.size()];
    for (int i = 0; i < places.length; i++) {
      places[i] = deliveries.get(i).hash;
    }
    int sum = 0;
    for (int hash : places) {
      sum += hashes[hash & (hashes.length - 1)];
    }
    for (int i = 0; i < places.length; i++) {
      places[i] = candidate(places[i], places[i]);
    }
    for (int place : places) {
      Slot<S> slot = slots[place];
      sum += slot == null ? 0 : slot.key.length() + (slot.state instanceof Record ? 1 : 0);
    }
    prefetched = sum;
  }

  /** Adds a slot whose key is not here yet. */
  void add(Slot<S> slot, int hash) {
    if (2 * size >= hashes.length) {
      refill(2 * hashes.length, _ -> true);
    }
    int at = candidate(/* hash= */ FREE, /* from= */ hash);
    hashes[at] = hash;
    slots[at] = slot;
    size++;
  }

  void remove(Slot<S> slot) {
    int at = SlotTable.hash(slot.key) & (hashes.length - 1);
    while (slots[at] != slot) {
      at = (at + 1) & (hashes.length - 1);
    }
    // The slots up to the next free place may have been pushed past this one, so they go in anew.
    for (; hashes[at] != FREE; at = (at + 1) & (hashes.length - 1)) {
      int hash = hashes[at];
      Slot<S> taken = requireNonNull(slots[at]);
      hashes[at] = FREE;
      slots[at] = null;
      size--;
      if (taken != slot) {
        add(taken, hash);
      }
    }
  }

  void retain(Predicate<Slot<S>> kept) {
    refill(hashes.length, kept);
  }

  private void refill(int capacity, Predicate<Slot<S>> kept) {
    int[] oldHashes = hashes;
    @Nullable Slot<S>[] oldSlots = slots;
    hashes = new int[capacity];
    slots = newSlots(capacity);
    size = 0;
    for (int i = 0; i < oldSlots.length; i++) {
      Slot<S> slot = oldSlots[i];
      if (slot != null && kept.test(slot)) {
        add(slot, oldHashes[i]);
      }
    }
  }

  @SuppressWarnings("unchecked") // Only slots of this state go in.
  private static <S> @Nullable Slot<S>[] newSlots(int capacity) {
    return (Slot<S>[]) new Slot<?>[capacity];
  }
}
