package dev.twofold.runtime.internal.store;

import dev.twofold.runtime.model.Fault;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.Offsets;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a generation has beside its rows.
 *
 * @param fraction the part of the source that lay before the checkpoint
 * @param shared the shared state's JSON
 * @param handled how many events of each type were handled
 * @param emitted how many events were ever put in the outbox
 * @param parked how many events were ever parked
 */
public record Ledger(
    Checkpoint checkpoint,
    double fraction,
    @Nullable String shared,
    Map<String, Long> handled,
    long emitted,
    long parked,
    @Nullable Stop stop) {
  public static final Ledger EMPTY = new Ledger(Checkpoint.START, 0, null, Map.of(), 0, 0, null);

  /** The event that stopped a generation, and the checkpoint that would skip it. */
  public record Stop(Fault fault, Checkpoint after) {}

  public Ledger withShared(String json) {
    return new Ledger(checkpoint, fraction, json, handled, emitted, parked, stop);
  }

  /** Returns this ledger at another checkpoint. */
  public Ledger at(Checkpoint next, @Nullable Stop nextStop) {
    return new Ledger(next, fraction, shared, handled, emitted, parked, nextStop);
  }

  /**
   * Returns this ledger with what one of several workers has done between two ledgers of its own.
   */
  public Ledger plus(Ledger before, Ledger after) {
    Offsets reached = Offsets.of(checkpoint).max(Offsets.of(after.checkpoint));
    Map<String, Long> total = new TreeMap<>(handled);
    after.handled.forEach((type, count) ->
        total.merge(type, count - before.handled.getOrDefault(type, 0L), Long::sum));
    Stop latest = after.stop == null ? stop : after.stop;
    // Skipping the event must not take the other partitions back to where they were at the fault.
    Stop open =
        latest == null || reached.covers(Offsets.of(latest.after))
            ? null
            : new Stop(latest.fault, reached.max(Offsets.of(latest.after)).checkpoint());
    return new Ledger(
        reached.checkpoint(),
        after.fraction,
        after.shared,
        total,
        emitted + after.emitted - before.emitted,
        parked + after.parked - before.parked,
        open);
  }
}
