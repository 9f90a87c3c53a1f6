package dev.twofold.runtime.model;

import org.jspecify.annotations.Nullable;

/** A failure whose message is written for the user: it names the cause and the place. */
public class TwofoldException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Creates a failure. */
  public TwofoldException(String message) {
    super(message);
  }

  /** Creates a failure with its cause. */
  public TwofoldException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
