package dev.twofold.runtime.codec;

import org.jspecify.annotations.Nullable;

/** Checks what a user's method returns as a state. */
public final class States {
  private States() {}

  /** Returns the state, which must not be null. */
  public static <S> S returned(@Nullable S state, String method) {
    if (state == null) {
      throw new IllegalStateException(
          method + " returned null as the state. To drop a partition, call Context.remove()");
    }
    return state;
  }

  /** Refuses NaN and infinity in a field. */
  public static void finite(double value, String field) {
    if (!Double.isFinite(value)) {
      throw Numbers.notFinite(value).in(field);
    }
  }

  /** Refuses NaN and infinity in a field that may be null. */
  public static void finite(@Nullable Number value, String field) {
    if (value != null) {
      finite(value.doubleValue(), field);
    }
  }
}
