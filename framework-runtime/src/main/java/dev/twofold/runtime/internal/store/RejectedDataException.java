package dev.twofold.runtime.internal.store;

import dev.twofold.runtime.model.TwofoldException;
import org.jspecify.annotations.Nullable;

/** The store cannot hold a value, and nothing was written. */
public final class RejectedDataException extends TwofoldException {
  private static final long serialVersionUID = 1;

  public RejectedDataException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
