package dev.twofold.runtime.internal.store;

import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.Offsets;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How far a projection's outbox has been sent. Its JSON is part of the stored format.
 *
 * @param next the number of the generation's first event that has not been looked at
 * @param sequence how many events were sent, from all generations
 * @param last the mark of the event before {@code next}
 * @param highest the highest mark that was sent
 * @param floor up to where earlier generations have emitted
 * @param replaced the generation before this one
 * @param checkpoint one of the generation's, which tells whose positions the marks hold
 * @param highestOffsets as {@code highest}, for a source whose partitions have no common order
 * @param floorOffsets as {@code floor}, for such a source
 */
public record Cursor(
    long generation,
    long next,
    long sequence,
    Mark last,
    Mark highest,
    Mark floor,
    long replaced,
    Checkpoint checkpoint,
    Offsets highestOffsets,
    Offsets floorOffsets) {

  /** What names an emitted event in every generation: its cause, and which of its events it is. */
  public record Mark(Position cause, int ordinal) {
    static final Mark NONE = new Mark(Position.START, -1);

    public Mark following(Position nextCause) {
      return new Mark(nextCause, nextCause.equals(cause) ? ordinal + 1 : 0);
    }

    public boolean isAfter(Mark other) {
      return cause.equals(other.cause) ? ordinal > other.ordinal : cause.isAfter(other.cause);
    }

    Mark max(Mark other) {
      return isAfter(other) ? this : other;
    }
  }

  public static Cursor start(Generation first) {
    return new Cursor(
        first.id(),
        0,
        0,
        Mark.NONE,
        Mark.NONE,
        Mark.NONE,
        0,
        first.ledger().checkpoint(),
        Offsets.START,
        Offsets.START);
  }

  /**
   * Moves to the generation that is now live.
   *
   * @param drained the cursor's own generation, all of it sent, or null if it was dropped
   */
  public Cursor switchTo(Generation live, @Nullable Generation drained) {
    Mark done =
        drained == null ? highest : highest.max(new Mark(drained.position(), Integer.MAX_VALUE));
    Offsets doneOffsets =
        Optional.ofNullable(drained)
            .flatMap(g -> Offsets.in(g.ledger().checkpoint()))
            .map(highestOffsets::max)
            .orElse(highestOffsets);
    return new Cursor(
        live.id(),
        0,
        sequence,
        Mark.NONE,
        done,
        done,
        generation,
        checkpoint,
        doneOffsets,
        doneOffsets);
  }

  /** Passes one event of a generation. */
  public Cursor past(Mark mark, boolean sent, Generation of, boolean partitioned) {
    return new Cursor(
        generation,
        next + 1,
        sent ? sequence + 1 : sequence,
        mark,
        highest.max(mark),
        floor,
        replaced,
        sent ? of.ledger().checkpoint() : checkpoint,
        partitioned ? highestOffsets.past(mark.cause()) : highestOffsets,
        floorOffsets);
  }
}
