package dev.twofold.runtime.source;

import dev.twofold.runtime.model.SourceEvent;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Consecutive events of a source.
 *
 * @param checkpoints gives the checkpoint just after the event at an index
 * @param end the checkpoint after all of them, and after any that the source left out
 * @param fraction the part of the source that lies before the end, from 0 to 1
 */
public record Batch(
    List<SourceEvent> events,
    IntFunction<Checkpoint> checkpoints,
    Checkpoint end,
    double fraction,
    Tail tail) {
  /** How many events a batch should have at most. */
  public static final int MAX_EVENTS = 2048;

  /** After how many bytes of events a batch should end. */
  public static final int MAX_BYTES = 1 << 20;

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
