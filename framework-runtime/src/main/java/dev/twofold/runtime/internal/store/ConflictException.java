package dev.twofold.runtime.internal.store;

import dev.twofold.runtime.model.TwofoldException;

/** Someone else changed a generation first, and nothing was written. */
public final class ConflictException extends TwofoldException {
  private static final long serialVersionUID = 1;

  public ConflictException() {
    super("Another process changed the projection at the same time. Try again.");
  }
}
