package dev.twofold.testing.internal.host;

/** Whether a host keeps its states as objects between events. */
public enum Reloading {
  /** States stay live, as they do while a projection runs undisturbed. */
  NEVER,
  /** States are written and read back after each event, as if the projection had restarted. */
  AFTER_EACH_EVENT
}
