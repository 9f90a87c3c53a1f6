package dev.twofold.testing.internal.compare;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.compare.Verdict.Answer;
import dev.twofold.testing.internal.compare.Verdict.Place;
import dev.twofold.testing.internal.host.Documents;
import dev.twofold.testing.internal.host.GraalHost;
import dev.twofold.testing.internal.host.Host;
import dev.twofold.testing.internal.host.JvmHost;
import dev.twofold.testing.internal.host.Outcome;
import dev.twofold.testing.internal.host.Reloading;
import dev.twofold.testing.internal.host.Script;
import dev.twofold.testing.internal.host.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Feeds the same events to several hosts in step, and holds each to the answers of the first. */
public final class Comparison implements AutoCloseable {
  private final List<Host> hosts = new ArrayList<>();
  private final Outcome agreed = new Outcome();

  /** Adds a host, which is closed with this comparison. */
  public Comparison add(Host host) {
    hosts.add(host);
    return this;
  }

  /** Adds the JVM, once with live states and once with a restart after every event. */
  public Comparison addJvm(ProjectionDefinition<?> projection) {
    for (Reloading reloading : Reloading.values()) {
      add(new JvmHost<>(projection, reloading));
    }
    return this;
  }

  /** Adds GraalJS, once with live states and once with a restart after every event. */
  public Comparison addGraal(Script script) {
    for (Reloading reloading : Reloading.values()) {
      add(new GraalHost(script, reloading));
    }
    return this;
  }

  /** Runs the events, up to the first that fails or differs. */
  public Verdict run(Iterable<SourceEvent> events) {
    return run(events, (_, _) -> {});
  }

  /** As {@link #run(Iterable)}, and reports each agreed step before the outcome takes it in. */
  public Verdict run(Iterable<SourceEvent> events, BiConsumer<Place, Step> listener) {
    long number = 0;
    long handled = 0;
    for (SourceEvent event : events) {
      List<Step> steps = hosts.stream().map(host -> host.apply(event)).toList();
      Place place = new Place(++number, event);
      Optional<Verdict> verdict = judge(place, steps);
      if (verdict.isPresent()) {
        return verdict.get();
      }
      listener.accept(place, steps.getFirst());
      if (steps.getFirst() instanceof Step.Applied applied) {
        agreed.add(applied);
        handled++;
      }
    }
    return compareSummaries().orElse(new Verdict.Agreed(number, handled));
  }

  /** Returns what the events that all hosts agreed on have built. */
  public Outcome outcome() {
    return agreed;
  }

  private Optional<Verdict> judge(Place place, List<Step> steps) {
    Step expected = steps.getFirst();
    List<Answer> faults = new ArrayList<>();
    Verdict limit = null;
    for (int i = 0; i < hosts.size(); i++) {
      Host host = hosts.get(i);
      Step actual = steps.get(i);
      if (actual instanceof Step.Applied other && !(expected instanceof Step.Failed)) {
        // A script that selects its own events is called for the others too, and must ignore them.
        Step.Applied wanted =
            expected instanceof Step.Applied first ? first : agreed.unchanged(other.partition());
        Optional<Difference> difference =
            i == 0 ? Optional.empty() : Steps.compare(wanted, other, host);
        if (difference.isPresent()) {
          return difference.map(found -> differed(place, found, host));
        }
      } else if (expected instanceof Step.Failed && actual instanceof Step.Failed failed) {
        faults.add(new Answer(host.name(), failed.message()));
      } else if (actual instanceof Step.Failed failed && failed.isEngineLimit()) {
        limit = new Verdict.EngineLimit(place, failed.message());
      } else if (!expected.getClass().equals(actual.getClass())) {
        return Optional.of(
            new Verdict.Differed(
                place,
                "",
                new Answer(hosts.getFirst().name(), Steps.describe(expected)),
                new Answer(host.name(), Steps.describe(actual))));
      }
    }
    return faults.isEmpty()
        ? Optional.ofNullable(limit)
        : Optional.of(new Verdict.AllFailed(place, faults));
  }

  private Optional<Verdict> compareSummaries() {
    return hosts.stream()
        .flatMap(host ->
            host
                .summary()
                .flatMap(this::compareSummary)
                .map(found -> differed(null, found, host))
                .stream())
        .findFirst();
  }

  private Optional<Difference> compareSummary(JsonNode summary) {
    Optional<Difference> inShared =
        agreed.shared().isMissingNode()
            ? Optional.empty()
            : Difference.first("shared", agreed.shared(), summary.path("shared"));
    if (inShared.isPresent() || agreed.results().isEmpty()) {
      return inShared;
    }
    return Difference.first("results", agreed.results(), summary.path("results"));
  }

  private Verdict differed(@Nullable Place place, Difference difference, Host host) {
    return new Verdict.Differed(
        place,
        difference.path(),
        new Answer(hosts.getFirst().name(), Documents.show(difference.expected())),
        new Answer(host.name(), Documents.show(difference.actual())));
  }

  @Override
  public void close() {
    hosts.forEach(Host::close);
  }
}
