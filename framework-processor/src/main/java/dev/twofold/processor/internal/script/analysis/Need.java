package dev.twofold.processor.internal.script.analysis;

/** What a call or a loop needs at run time, which depends on the objects that reach it. */
public enum Need {
  /** The result is unmodifiable, and something tries to change it. */
  FREEZE,
  /** The receiver may be frozen. */
  CHECK_MUTABLE,
  /** The receiver throws when it is given null. */
  REJECT_NULL,
  /** Whether the receiver throws for null would depend on a reload. */
  LIMIT_NULL,
  /** The new map's order of insertion is seen. */
  TRACK_ORDER,
  /** The view is changed through, or watched for changes. */
  LIVE,
  /** The input comes in no particular order. */
  UNORDERED,
  /** The collection is a set. */
  SET,
  /** The collection is a list. */
  LIST,
  /** The loop's body may change what it iterates over. */
  GUARD
}
