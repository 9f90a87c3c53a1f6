package dev.twofold.runtime.source;

import dev.twofold.runtime.model.SourceEvent;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/**
 * Consecutive events of a source.
 *
 * @param checkpoints gives the checkpoint just after the event at an index
 * @param end the checkpoint after all of them, and after any that the source left out
 * @param fraction the part of the source that lies before the end, from 0 to 1
 * @param origins gives the partition of a {@link PartitionedSource} that the event at an index is
 *     from
 */
public record Batch(
    List<SourceEvent> events,
    IntFunction<Checkpoint> checkpoints,
    Checkpoint end,
    double fraction,
    Tail tail,
    IntUnaryOperator origins) {
  /** The origin of an event from a source that has no partitions. */
  public static final int NO_ORIGIN = -1;

  /** How many events a batch should have at most. */
  public static final int MAX_EVENTS = 2048;

  /** After how many bytes of events a batch should end. */
  public static final int MAX_BYTES = 1 << 20;

  /** Creates a batch of a source that has no partitions. */
  public Batch(
      List<SourceEvent> events,
      IntFunction<Checkpoint> checkpoints,
      Checkpoint end,
      double fraction,
      Tail tail) {
    this(events, checkpoints, end, fraction, tail, _ -> NO_ORIGIN);
  }

  /** What follows a batch. */
  public enum Tail {
    /** Events that are already written. */
    MORE,
    /** Nothing yet. */
    CAUGHT_UP,
    /** Nothing ever. */
    END
  }
}
