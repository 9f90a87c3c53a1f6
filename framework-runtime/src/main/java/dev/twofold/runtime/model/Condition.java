package dev.twofold.runtime.model;

/** How a projection is doing. */
public enum Condition {
  /** It has applied everything that its source holds, and follows it. */
  LIVE,
  /** It is working through older events, and readers see each commit. */
  CATCHING_UP,
  /** It is filling a new generation, while readers still see the old one. */
  REBUILDING,
  /** Another process runs it. */
  RUNNING_ELSEWHERE,
  /** Nobody runs it, and nothing has failed. */
  STOPPED,
  /** Its database or its source is unavailable. It will carry on by itself. */
  WAITING,
  /** A handler or a listener has not returned for a long time. */
  STUCK,
  /** A failure has stopped it. */
  FAULTED
}
