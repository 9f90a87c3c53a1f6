package dev.twofold.runtime.internal.kurrent;

import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.SourceMismatchException;
import java.util.UUID;

/**
 * The last event before a checkpoint, by which a restored or replaced database is told from the
 * original. It is the checkpoint's token.
 *
 * @param revision where the event was found in the one stream that is read, or -1 in {@code $all}
 */
record Landmark(Position position, UUID eventId, long revision) {
  static final Landmark NONE = new Landmark(Position.START, new UUID(0, 0));

  private static final String KIND = "kurrentdb";

  Landmark(Position position, UUID eventId) {
    this(position, eventId, -1);
  }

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
        UUID.fromString(parts[3]),
        Long.parseLong(parts[4]));
  }

  Checkpoint checkpoint(Position reached) {
    return reached.equals(Position.START)
        ? Checkpoint.START
        : new Checkpoint(
            reached,
            KIND
                + ":"
                + position.commit()
                + ":"
                + position.prepare()
                + ":"
                + eventId
                + ":"
                + revision);
  }
}
