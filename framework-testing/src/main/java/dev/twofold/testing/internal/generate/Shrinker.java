package dev.twofold.testing.internal.generate;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Makes failing events fewer and simpler, for as long as they still fail. */
public final class Shrinker {
  private static final int MAX_TRIALS = 1000;

  private final Predicate<List<Choices>> fails;
  private List<Choices> smallest;
  private int trials;

  private Shrinker(List<Choices> failing, Predicate<List<Choices>> fails) {
    this.smallest = failing;
    this.fails = fails;
  }

  /** Returns the smallest failing events that it finds. */
  public static List<Choices> shrink(List<Choices> failing, Predicate<List<Choices>> fails) {
    Shrinker shrinker = new Shrinker(failing, fails);
    List<Choices> before;
    do {
      before = shrinker.smallest;
      shrinker.dropEvents();
      shrinker.simplifyEvents();
    } while (!before.equals(shrinker.smallest));
    return shrinker.smallest;
  }

  private void dropEvents() {
    for (int size = Integer.highestOneBit(smallest.size()); size > 0; size /= 2) {
      for (int end = smallest.size(); end >= size; end = Math.min(end - size, smallest.size())) {
        List<Choices> fewer = new ArrayList<>(smallest);
        fewer.subList(end - size, end).clear();
        adoptIfFailing(fewer);
      }
    }
  }

  private void simplifyEvents() {
    for (int event = 0; event < smallest.size(); event++) {
      for (Map.Entry<String, Long> choice : smallest.get(event).made().entrySet()) {
        lower(event, choice.getKey(), choice.getValue());
      }
    }
  }

  /** Tries zero first, since most choices do not matter, and then bisects. */
  private void lower(int event, String path, long current) {
    long failing = current;
    long passing = -1;
    for (long next = 0; passing + 1 < failing; next = passing + (failing - passing) / 2) {
      List<Choices> simpler = new ArrayList<>(smallest);
      simpler.set(event, smallest.get(event).with(path, next));
      if (adoptIfFailing(simpler)) {
        failing = next;
      } else {
        passing = next;
      }
    }
  }

  private boolean adoptIfFailing(List<Choices> candidate) {
    boolean adopts = trials++ < MAX_TRIALS && fails.test(candidate);
    if (adopts) {
      smallest = candidate;
    }
    return adopts;
  }
}
