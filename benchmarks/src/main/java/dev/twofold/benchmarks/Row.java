package dev.twofold.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;

/**
 * A line of the table.
 *
 * @param target how many times as fast as the baseline Twofold should be, or NaN
 */
record Row(String path, String baseline, Times times, double target) {
  static final String HEADER =
      """
      | Path | Time | Baseline | Time | Speed | Target |
      |---|--:|---|--:|--:|--:|\
      """;

  Row atLeast(double timesAsFast) {
    return new Row(path, baseline, times, timesAsFast);
  }

  Row atMost(double timesAsLong) {
    return atLeast(1 / timesAsLong);
  }

  @Override
  public String toString() {
    double speed = (double) times.theirs().toNanos() / times.ours().toNanos();
    String goal =
        Double.isNaN(target) ? "" : digits(target) + "x" + (speed < target ? ", missed" : "");
    return String.join(
            " | ",
            "| " + path,
            time(times.ours()),
            baseline,
            time(times.theirs()),
            digits(speed) + "x",
            goal)
        + " |";
  }

  private static String time(Duration time) {
    return time.toSeconds() > 0
        ? digits(time.toNanos() / 1e9) + " s"
        : digits(time.toNanos() / 1e6) + " ms";
  }

  private static String digits(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }
}
