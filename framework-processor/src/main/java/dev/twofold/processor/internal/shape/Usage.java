package dev.twofold.processor.internal.shape;

/** What a JSON value is for. */
public enum Usage {
  /** State, which is written and read back unchanged. */
  STATE,
  /** An event's body or metadata, which is only read. */
  EVENT,
  /** An emitted body, its metadata or a result: written as state is, but never read. */
  OUTPUT
}
