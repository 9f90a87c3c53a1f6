package dev.twofold.runtime.model;

import java.util.Optional;

/**
 * How a projection is doing at one moment.
 *
 * @param problem the cause and the place, if it is waiting, stuck or faulted
 */
public record Health(Condition condition, Optional<String> problem) {
  /** Returns the health of a projection that has no problem. */
  public static Health of(Condition condition) {
    return new Health(condition, Optional.empty());
  }

  /** Returns the health of a projection that has a problem. */
  public static Health of(Condition condition, String problem) {
    return new Health(condition, Optional.of(problem));
  }

  /** Returns whether some process is applying its events, or is ready to. */
  public boolean isWorking() {
    return problem.isEmpty() && condition != Condition.STOPPED;
  }
}
