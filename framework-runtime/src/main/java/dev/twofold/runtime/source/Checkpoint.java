package dev.twofold.runtime.source;

import dev.twofold.runtime.model.Position;

/**
 * Where a read carries on.
 *
 * @param token the source's own text, by which it knows that the checkpoint is its own
 */
public record Checkpoint(Position position, String token) {
  /** Before the first event of any source. */
  public static final Checkpoint START = new Checkpoint(Position.START, "");
}
