package dev.twofold.runtime.spi;

/** How a projection divides events among states. */
public enum Partitioning {
  /** One state, whose key is the empty string. */
  NONE,
  /** One state for each stream, whose key is the stream's name. */
  BY_STREAM,
  /** One state for each key that {@link Handler#partition} returns. */
  BY_KEY
}
