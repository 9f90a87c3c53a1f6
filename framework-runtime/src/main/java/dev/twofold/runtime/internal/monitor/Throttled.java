package dev.twofold.runtime.internal.monitor;

import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A measurement that is kept for 20 times as long as it took, so that watching stays cheap. */
final class Throttled<T> {
  private static final int REST_FACTOR = 20;

  private final Duration leastRest;
  private @Nullable T value;
  private long keptUntil;

  Throttled(Duration leastRest) {
    this.leastRest = leastRest;
  }

  synchronized T get(Supplier<T> measure) {
    long started = System.nanoTime();
    if (value == null || started - keptUntil >= 0) {
      value = measure.get();
      long ended = System.nanoTime();
      keptUntil = ended + Math.max(leastRest.toNanos(), REST_FACTOR * (ended - started));
    }
    return value;
  }
}
