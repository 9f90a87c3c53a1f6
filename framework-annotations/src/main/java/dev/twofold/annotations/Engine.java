package dev.twofold.annotations;

/** A version of KurrentDB's projection engine. */
public enum Engine {
  /** The default engine. */
  V1,
  /**
   * The experimental engine of KurrentDB 26.1 and later. It has no shared state, results or event
   * times.
   */
  V2
}
