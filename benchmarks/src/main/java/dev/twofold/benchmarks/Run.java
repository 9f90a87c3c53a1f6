package dev.twofold.benchmarks;

import dev.twofold.runtime.Twofold;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One timed replay.
 *
 * @param states each state as text, read after the clock has stopped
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

  static Run of(Duration time, Map<String, ?> states) {
    return new Run(
        time,
        states.entrySet().stream()
            .collect(Collectors.toMap(Map.Entry::getKey, state -> state.getValue().toString())));
  }

  static Run of(Duration time, Twofold twofold, Class<?> projection) {
    return of(time, twofold.readModel(projection).page(Integer.MAX_VALUE).entries());
  }

  /** Rebuilds with default settings. The time includes the commits and the switch. */
  static Run rebuild(Class<?> projection, Twofold.Builder builder) {
    try (Twofold twofold = builder.projection(projection).build()) {
      long start = System.nanoTime();
      twofold.rebuild();
      return of(since(start), twofold, projection);
    }
  }
}
