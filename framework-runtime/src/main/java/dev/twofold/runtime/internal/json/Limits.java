package dev.twofold.runtime.internal.json;

/** The sizes past which an event fails. The page on sources states them. */
public final class Limits {
  /** A body or metadata, in bytes. It is twice KurrentDB's limit on a whole event. */
  public static final int EVENT = 32 << 20;

  /** A state or a result as JSON, in bytes. KurrentDB's limit is 16 MiB. */
  public static final int STATE = 128 << 20;

  /** A partition's key, in characters. No stream's name in KurrentDB is longer. */
  public static final int KEY = 16 << 20;

  /** An emitted event as KurrentDB counts it, which would refuse a larger one for ever. */
  public static final int EMITTED = (16 << 20) - 10_000;

  private Limits() {}

  /** Returns the message for something that is past a limit. */
  public static String exceeded(String what, int limit) {
    return what + " is larger than the limit of " + Math.round(limit / 0x1p20) + " MiB";
  }
}
