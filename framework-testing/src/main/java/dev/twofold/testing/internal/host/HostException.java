package dev.twofold.testing.internal.host;

/** A host could not start or did not answer, as opposed to an event failing on it. */
public final class HostException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Takes a message that is meant for users. */
  public HostException(String message) {
    super(message);
  }

  HostException(String message, Throwable cause) {
    super(message, cause);
  }
}
