package dev.twofold.benchmarks;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Twofold's best time beside its baseline's, from rounds in which the two take turns. */
record Comparison(String path, String baseline, int events, Duration ours, Duration theirs) {
  static final String HEADER =
      "| Path | Events/s | Baseline | Events/s | Ratio |\n|---|--:|---|--:|--:|";

  static Comparison measure(
      String path, String baseline, int events, int rounds, Run.Side ours, Run.Side theirs)
      throws Exception {
    List<Duration> ourTimes = new ArrayList<>();
    List<Duration> theirTimes = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      Run our = afterCollecting(ours);
      Run their = afterCollecting(theirs);
      if (our.states().isEmpty() || !our.states().equals(their.states())) {
        throw new IllegalStateException(path + " and its baseline gave different states");
      }
      ourTimes.add(our.time());
      theirTimes.add(their.time());
    }
    return new Comparison(
        path, baseline, events, Collections.min(ourTimes), Collections.min(theirTimes));
  }

  /** Neither side pays for the other's garbage. */
  private static Run afterCollecting(Run.Side side) throws Exception {
    System.gc();
    return side.run();
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "| %s | %,.0f | %s | %,.0f | %.2f |",
        path,
        events * 1e9 / ours.toNanos(),
        baseline,
        events * 1e9 / theirs.toNanos(),
        (double) theirs.toNanos() / ours.toNanos());
  }
}
