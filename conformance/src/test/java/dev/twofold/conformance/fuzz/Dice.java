package dev.twofold.conformance.fuzz;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded choices. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  boolean oneIn(int sides) {
    return random.nextInt(sides) == 0;
  }

  /** Returns a number within bounds, both of which are included. */
  int between(int lowest, int highest) {
    return random.nextInt(lowest, highest + 1);
  }

  long anyLong() {
    return random.nextLong();
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  <T> List<T> several(int fewest, int most, Supplier<T> each) {
    return Stream.generate(each).limit(between(fewest, most)).toList();
  }
}
