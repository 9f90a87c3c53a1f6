package dev.twofold.runtime.internal.lifecycle;

/** When a job is done. */
public enum Goal {
  /** When the live generation has caught up. */
  CATCH_UP,
  /** When the source ends, if ever. */
  FOLLOW,
  /** When a new generation has caught up and gone live. */
  REBUILD
}
