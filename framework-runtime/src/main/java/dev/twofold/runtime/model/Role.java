package dev.twofold.runtime.model;

/** What a generation of a projection is for. */
public enum Role {
  /** It is being filled, and readers do not see it. */
  BUILDING,
  /** Readers see it. */
  LIVE,
  /** A rebuild replaced it. It is kept for switching back. */
  PREVIOUS,
  /** Someone switched back from it, so it does not go live again by itself. */
  REJECTED
}
