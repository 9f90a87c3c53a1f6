package dev.twofold.runtime.internal.store;

import dev.twofold.runtime.model.Fault;
import dev.twofold.runtime.source.Checkpoint;
import java.util.Map;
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
}
