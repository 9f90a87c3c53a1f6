package dev.twofold.testing.internal.generate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The numbers that one event is made from, each under the path of the value that it decides. A
 * smaller number always gives a simpler value, so shrinking needs to know nothing about types.
 */
public final class Choices {
  private final Map<String, Long> made;
  private final @Nullable Random random;

  private Choices(Map<String, Long> made, @Nullable Random random) {
    this.made = made;
    this.random = random;
  }

  /** Returns choices that are drawn when they are first asked for. */
  static Choices drawnFrom(Random random) {
    return new Choices(new LinkedHashMap<>(), random);
  }

  /** Returns a copy with one other number. What was never drawn is zero in it. */
  Choices with(String path, long number) {
    Map<String, Long> changed = new LinkedHashMap<>(made);
    changed.put(path, number);
    return new Choices(changed, null);
  }

  Map<String, Long> made() {
    return made;
  }

  /** Returns a number from 0 up to the bound, each as likely as any other. */
  long below(String path, long bound) {
    return choose(path, bound, dice -> dice.nextLong(bound));
  }

  /** Returns a number from 0 up to the bound, each length as likely as any other. */
  long magnitude(String path, long bound) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(bound);
    return choose(
        path,
        bound,
        dice -> dice.nextLong(Math.min(bound, Long.MAX_VALUE >>> (62 - dice.nextInt(bits)))));
  }

  /** Returns true once in so many times. */
  boolean oneIn(String path, int times) {
    return choose(path, 2, dice -> dice.nextInt(times) == 0 ? 1 : 0) == 1;
  }

  <T> T among(String path, List<T> options) {
    return options.get((int) below(path, options.size()));
  }

  private long choose(String path, long bound, ToLongFunction<Random> draw) {
    Long known = made.get(path);
    if (known == null && random != null) {
      known = draw.applyAsLong(random);
      made.put(path, known);
    }
    return known == null ? 0 : Math.min(known, bound - 1);
  }
}
