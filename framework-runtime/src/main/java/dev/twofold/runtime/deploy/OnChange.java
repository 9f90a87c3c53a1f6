package dev.twofold.runtime.deploy;

/** What becomes of a deployed script's state when its logic changes. */
public enum OnChange {
  /** Nobody has decided, so a change of logic is refused. */
  REFUSE,
  /** The new logic carries on from the old logic's state. */
  KEEP_STATE,
  /** The new logic replays every event. */
  RESET,
  /**
   * As {@link #RESET}, even where the server cannot take back what the old script emitted, so that
   * its streams get those events a second time.
   */
  RESET_AND_EMIT_AGAIN
}
