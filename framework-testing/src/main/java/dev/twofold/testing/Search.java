package dev.twofold.testing;

import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.testing.internal.compare.Verdict;
import dev.twofold.testing.internal.generate.Choices;
import dev.twofold.testing.internal.generate.EventGenerator;
import dev.twofold.testing.internal.generate.Recipe;
import dev.twofold.testing.internal.generate.Shrinker;
import dev.twofold.testing.internal.host.Fixtures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import org.opentest4j.AssertionFailedError;

/** Looks for generated events on which the targets differ or a property fails. */
final class Search<S> {
  private final Rig<S> rig;
  private final List<SourceEvent> given;
  private final EventGenerator generator;
  private final boolean failsOnFault;
  private final Consumer<Projected<S>> property;
  private boolean handledAny;
  private String lastFault = "";

  /** Events that fail, with none left among them that was dropped as a fault. */
  private record Failure(List<Choices> events, Throwable cause) {}

  Search(
      Rig<S> rig,
      List<SourceEvent> given,
      Recipe recipe,
      boolean failsOnFault,
      Consumer<Projected<S>> property) {
    this.rig = rig;
    this.given = given;
    this.generator = new EventGenerator(rig.projection(), recipe);
    this.failsOnFault = failsOnFault;
    this.property = property;
  }

  void run(long seed, int runs, int maxEvents) {
    Random random = new Random(seed);
    for (int run = 1; run <= runs; run++) {
      Optional<Failure> failure = attempt(generator.draw(random, 1 + random.nextInt(maxEvents)));
      if (failure.isPresent()) {
        throw report(failure.get(), seed, run);
      }
    }
    if (!handledAny) {
      throw new AssertionFailedError(
          rig.projection().name()
              + ": no generated event was handled, so nothing was checked. Give the fields or"
              + " streams that it needs with values(…) or streams(…)."
              + lastFault);
    }
  }

  private AssertionError report(Failure found, long seed, int run) {
    Failure shrunk =
        attempt(Shrinker.shrink(found.events(), events -> attempt(events).isPresent()))
            .orElse(found);
    Throwable cause = shrunk.cause();
    return new AssertionFailedError(
        "%s\nRun %d of seed %d found this. Shrunk from %d generated events to %d:\n%s"
            .formatted(
                cause instanceof AssertionError ? cause.getMessage() : cause,
                run,
                seed,
                found.events().size(),
                shrunk.events().size(),
                Fixtures.print(generator.events(given, shrunk.events()))),
        cause);
  }

  private Optional<Failure> attempt(List<Choices> drawn) {
    List<Choices> events = new ArrayList<>(drawn);
    Trial<S> trial = rig.run(generator.events(given, events));
    while (dropFault(trial, events)) {
      // The JVM alone finds the further faults at a fraction of the cost.
      do {
        trial = rig.withoutScript().run(generator.events(given, events));
      } while (dropFault(trial, events));
      trial = rig.run(generator.events(given, events));
    }
    if (!(trial.verdict() instanceof Verdict.Agreed)) {
      return Optional.of(new Failure(events, trial.failure()));
    }
    handledAny |=
        trial.lastEvents().values().stream().anyMatch(place -> place.number() > given.size());
    try {
      // With nothing handled there is no state, and every property that asks for one would fail.
      if (!trial.lastEvents().isEmpty()) {
        property.accept(new Projected<>(trial));
      }
      return Optional.empty();
    } catch (AssertionError | RuntimeException failed) {
      return Optional.of(new Failure(events, failed));
    }
  }

  private boolean dropFault(Trial<S> trial, List<Choices> events) {
    Verdict verdict = trial.verdict();
    boolean isFault =
        verdict instanceof Verdict.AllFailed || verdict instanceof Verdict.EngineLimit;
    long index = verdict.stoppedAt().map(place -> place.number() - 1 - given.size()).orElse(-1L);
    if (failsOnFault || !isFault || index < 0) {
      return false;
    }
    lastFault = "\nThe last fault was: " + trial.failure().getMessage();
    events.remove((int) index);
    return true;
  }
}
