package dev.twofold.benchmarks;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Twofold's time beside its baseline's. */
record Times(Duration ours, Duration theirs) {
  /** Returns each side's best time, from rounds in which the two take turns and must agree. */
  static Times best(int rounds, Run.Side ours, Run.Side theirs) throws Exception {
    List<Duration> ourTimes = new ArrayList<>();
    List<Duration> theirTimes = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      Run our = afterCollecting(ours);
      Run their = afterCollecting(theirs);
      requireSame(our.states(), their.states());
      ourTimes.add(our.time());
      theirTimes.add(their.time());
    }
    return new Times(Collections.min(ourTimes), Collections.min(theirTimes));
  }

  static void requireSame(Map<String, String> ours, Map<String, String> theirs) {
    if (ours.isEmpty() || !ours.equals(theirs)) {
      throw new IllegalStateException("Twofold and its baseline gave different states");
    }
  }

  /** Neither side pays for the other's garbage. */
  private static Run afterCollecting(Run.Side side) throws Exception {
    System.gc();
    return side.run();
  }

  Row against(String path, String baseline) {
    return new Row(path, baseline, this, Double.NaN);
  }
}
