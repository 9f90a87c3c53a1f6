package dev.twofold.runtime.source;

import dev.twofold.runtime.model.TwofoldException;
import org.jspecify.annotations.Nullable;

/**
 * A source could not be reached at all, so its address may be wrong. Projections that follow it
 * keep trying, and a single run or rebuild gives up.
 */
public final class SourceUnavailableException extends TwofoldException {
  private static final long serialVersionUID = 1;

  /** Creates a failure whose message names the source, but no credentials. */
  public SourceUnavailableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
