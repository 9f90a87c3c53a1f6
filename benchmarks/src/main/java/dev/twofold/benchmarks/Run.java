package dev.twofold.benchmarks;

import dev.twofold.runtime.Twofold;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One timed replay.
 *
 * @param states each cart as text, read after the clock has stopped
 */
record Run(Duration time, Map<String, String> states) {
  /** A replay that can be repeated. */
  @FunctionalInterface
  interface Side {
    Run run() throws Exception;
  }

  static Duration since(long nanoTime) {
    return Duration.ofNanos(System.nanoTime() - nanoTime);
  }

  static Run of(Duration time, Map<String, Cart> carts) {
    return new Run(
        time,
        carts.entrySet().stream()
            .collect(Collectors.toMap(Map.Entry::getKey, cart -> cart.getValue().toString())));
  }

  /** Rebuilds with default settings. The time includes the commits and the switch. */
  static Run rebuild(Twofold.Builder builder) {
    try (Twofold twofold = builder.projection(Cart.class).build()) {
      long start = System.nanoTime();
      twofold.rebuild();
      return of(since(start), twofold.readModel(Cart.class).page(Integer.MAX_VALUE).entries());
    }
  }
}
