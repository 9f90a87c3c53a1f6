package dev.twofold.runtime.source;

import dev.twofold.runtime.model.TwofoldException;

/** A stored checkpoint is not from this source, so carrying on would skip or repeat events. */
public final class SourceMismatchException extends TwofoldException {
  private static final long serialVersionUID = 1;

  /** Creates a failure from a clause that says what differs. */
  public SourceMismatchException(String difference) {
    super(
        "The stored checkpoint is from another source: "
            + difference
            + ". Use the original source, or run `twofold rebuild` to start again from this one.");
  }
}
