package dev.twofold.runtime.internal.store;

import dev.twofold.runtime.model.TwofoldException;

/** The database is down or busy. A commit that ends so may have happened. */
public final class StoreUnavailableException extends TwofoldException {
  private static final long serialVersionUID = 1;

  public StoreUnavailableException(String message, Throwable cause) {
    super(message, cause);
  }
}
