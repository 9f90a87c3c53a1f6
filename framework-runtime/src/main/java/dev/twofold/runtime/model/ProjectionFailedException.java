package dev.twofold.runtime.model;

import org.jspecify.annotations.Nullable;

/** An event stopped its projection. Every event before it is committed, and nothing of it. */
public final class ProjectionFailedException extends TwofoldException {
  private static final long serialVersionUID = 1;

  private final String projection;
  private final transient Fault fault;

  /** Creates a failure whose cause is what the handler or the decoder threw. */
  public ProjectionFailedException(String projection, Fault fault, @Nullable Throwable cause) {
    super(projection + " stopped at " + fault, cause);
    this.projection = projection;
    this.fault = fault;
  }

  /** Returns the projection's name. */
  public String projection() {
    return projection;
  }

  /** Returns the event and what went wrong. */
  public Fault fault() {
    return fault;
  }
}
