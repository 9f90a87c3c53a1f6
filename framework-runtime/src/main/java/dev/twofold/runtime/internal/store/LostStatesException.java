package dev.twofold.runtime.internal.store;

import dev.twofold.runtime.model.TwofoldException;
import org.jspecify.annotations.Nullable;

/** Someone has dropped a generation's table of states. */
public final class LostStatesException extends TwofoldException {
  private static final long serialVersionUID = 1;

  private final String table;

  public LostStatesException(String table, String projection, @Nullable Throwable cause) {
    super(
        "The table "
            + table
            + " is gone, which held the states of "
            + projection
            + ". Run `twofold rebuild "
            + projection
            + "` to make them again from the events, or restore the whole database.",
        cause);
    this.table = table;
  }

  /** Returns the same failure for a caller that knows whose table it was. */
  public LostStatesException of(String projection) {
    return new LostStatesException(table, projection, getCause());
  }
}
