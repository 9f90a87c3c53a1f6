package dev.twofold.runtime.internal.kurrent;

import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.SourceMismatchException;
import java.util.UUID;

/**
 * The last event before a checkpoint, by which a restored or replaced database is told from the
 * original. It is the checkpoint's token.
 */
record Landmark(Position position, UUID eventId) {
  static final Landmark NONE = new Landmark(Position.START, new UUID(0, 0));

  private static final String KIND = "kurrentdb-all";

  static Landmark of(Checkpoint checkpoint) {
    if (checkpoint.equals(Checkpoint.START)) {
      return NONE;
    }
    String[] parts = checkpoint.token().split(":", -1);
    if (!parts[0].equals(KIND)) {
      throw new SourceMismatchException("it was not read from KurrentDB");
    }
    return new Landmark(
        new Position(Long.parseLong(parts[1]), Long.parseLong(parts[2])),
        UUID.fromString(parts[3]));
  }

  Checkpoint checkpoint(Position reached) {
    return reached.equals(Position.START)
        ? Checkpoint.START
        : new Checkpoint(
            reached, KIND + ":" + position.commit() + ":" + position.prepare() + ":" + eventId);
  }
}
