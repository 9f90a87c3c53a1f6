package dev.twofold.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.model.ParkedEvent;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.MemoryEvents;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Projections that run together share decoded bodies, and must each end as they would alone. */
class SharedBodiesTest {
  private static final int EVENTS = 6000;
  private static final String SOLD =
      "record Sold(int count, BigDecimal price, Place place, @JsonAlias(\"place\") Place origin) {}";

  @TempDir Path folder;

  private record Outcome(Map<String, String> states, List<ParkedEvent> parked) {}

  @Test
  void eachProjectionGetsItsOwnFieldsAndOnlyItsOwnFaults() throws IOException {
    List<ProjectionDefinition<?>> projections =
        compile(
            SOLD,
            "record Place(String city, int floor) {}",
            projection("Counts", "int sum", "Sold", "sum += e.count();"),
            projection("Prices", "BigDecimal last", "Sold", "last = e.price();"),
            projection("Cities", "String last", "Sold", "last = e.place().city();"),
            projection("Floors", "int sum", "Sold", "sum += e.origin().floor();"),
            projection("Copies", "Sold last", "Sold", "last = e;"),
            "record Other(String count) {}",
            projection("Others", "String last", "Other", "last = e.count();"));

    Map<String, Outcome> together = requireSameAsAlone(projections);

    assertThat(together.get("counts").parked()).isEmpty();
    assertThat(together.get("prices").parked()).isNotEmpty();
    assertThat(together.get("floors").parked()).isNotEmpty();
  }

  @Test
  void whatOneProjectionChangesInABodyNoOtherSees() throws IOException {
    String drains = "sum += e.tags().size(); e.tags().clear();";
    String resets = "sum += e.place().floor; e.place().floor = 0;";
    requireSameAsAlone(
        compile(
            "record Tagged(List<String> tags) {}",
            projection("First", "int sum", "Tagged", drains),
            projection("Second", "int sum", "Tagged", drains)));
    requireSameAsAlone(
        compile(
            "class Place { int floor; }",
            "record Placed(Place place) {}",
            projection("First", "int sum", "Placed", resets),
            projection("Second", "int sum", "Placed", resets)));
  }

  @Test
  void oneDecodedBodyServesSeveralProjections() throws Exception {
    String notes = "Seen.BODIES.add(e);";
    List<ProjectionDefinition<?>> projections =
        compile(
            "record Sold(int count) {}",
            """
            public class Seen {
              public static final Set<Object> BODIES =
                  Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
            }
            """,
            "@Projection(targets = Target.JVM) " + projection("First", "int sum", "Sold", notes),
            "@Projection(targets = Target.JVM) " + projection("Second", "int sum", "Sold", notes));

    run(projections);

    Class<?> seen = projections.getFirst().stateType().getClassLoader().loadClass("Seen");
    // Two threads that reach a body at the same moment each decode it.
    assertThat((Iterable<?>) seen.getField("BODIES").get(null))
        .hasSizeBetween(EVENTS, 2 * EVENTS - 1);
  }

  private static String projection(String name, String field, String body, String statements) {
    return "@FromAll @ForEachStream class %s { %s; @When(\"Sold\") void on(%s e) { %s } }"
        .formatted(name, field, body, statements);
  }

  private List<ProjectionDefinition<?>> compile(String... sources) throws IOException {
    Build build = new Build(folder);
    build.options.add("-Xlint:-missing-explicit-ctor");
    return build.compile(sources).definitions();
  }

  private static Map<String, Outcome> requireSameAsAlone(
      List<ProjectionDefinition<?>> projections) {
    Map<String, Outcome> alone = new TreeMap<>();
    projections.forEach(projection -> alone.putAll(run(List.of(projection))));

    assertThat(run(projections)).isEqualTo(alone);
    assertThat(alone.values()).allMatch(outcome -> outcome.states().size() > 400);
    return alone;
  }

  private static Map<String, Outcome> run(List<ProjectionDefinition<?>> projections) {
    Twofold.Builder builder = Twofold.builder().source(MemoryEvents.of(events()));
    projections.forEach(it -> builder.projection(it).parkFailures(it.name()));
    try (Twofold twofold = builder.build()) {
      twofold.run();
      Map<String, Outcome> outcomes = new TreeMap<>();
      for (ProjectionDefinition<?> projection : projections) {
        outcomes.put(
            projection.name(),
            new Outcome(
                twofold.json(projection.name()).states(null, EVENTS).entries(),
                twofold.operations(projection.name()).parked(0, EVENTS)));
      }
      return outcomes;
    }
  }

  private static List<SourceEvent> events() {
    Random random = new Random(1);
    List<SourceEvent> events = new ArrayList<>();
    for (int i = 0; i < EVENTS; i++) {
      String body =
          """
          {"count":%d,"price":%s,"tags":["a","b"],"place":{"city":"c%d","floor":%s}}\
          """
              .formatted(
                  random.nextInt(9),
                  i % 1000 == 7 ? "\"free\"" : "1." + i,
                  i,
                  i % 1000 == 9 ? "1.5" : random.nextInt(9));
      events.add(SourceEvent.of("shop-" + i % 500, "Sold", i / 500, body));
    }
    return events;
  }
}
