package dev.twofold.testing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twofold.processor.internal.output.EventSchema;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.testing.internal.events.Schemas;
import dev.twofold.testing.internal.generate.Recipe;
import dev.twofold.testing.internal.host.Documents;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a projection on many sequences of events that are generated from its handlers' own types. A
 * failure is shrunk to few and simple events, which its message gives as an event file.
 *
 * <pre>{@code
 * Scenario.of(Cart.class)
 *     .generated()
 *     .check(run -> assertTrue(run.states().values().stream().allMatch(cart -> cart.count() > 0)));
 * }</pre>
 *
 * <p>An event that is a fault on both targets is left out of its sequence, since types allow much
 * that a domain does not. Each setter changes this object and returns it.
 *
 * @param <S> the projection's type
 */
public final class Generated<S> {
  private final Rig<S> rig;
  private final List<SourceEvent> given;
  private final Map<String, List<JsonNode>> values = new TreeMap<>();
  private List<String> streams = List.of();
  private long seed = Long.getLong("twofold.seed", 0);
  private int runs = 50;
  private int maxEvents = 20;
  private boolean edgeCases;
  private boolean failsOnFault;

  Generated(Rig<S> rig, List<SourceEvent> given) {
    this.rig = rig;
    this.given = given;
  }

  /** Sets the seed. The default is the system property {@code twofold.seed}, or else 0. */
  public Generated<S> seed(long seed) {
    this.seed = seed;
    return this;
  }

  /** Sets how many sequences are run. The default is 50. */
  public Generated<S> runs(int runs) {
    this.runs = positive(runs, "runs");
    return this;
  }

  /** Sets the length of the longest sequence. The default is 20. */
  public Generated<S> maxEvents(int maxEvents) {
    this.maxEvents = positive(maxEvents, "maxEvents");
    return this;
  }

  /** Sets the streams that events go to. The default is a few of the projection's source. */
  public Generated<S> streams(String... streams) {
    this.streams = List.of(streams);
    return this;
  }

  /** Gives each field of this JSON name only these values. Here a string is text, not JSON. */
  public Generated<S> values(String field, @Nullable Object... choices) {
    positive(choices.length, "The number of values");
    requireField(field);
    values.put(field, Stream.of(choices).map(Jsons::written).map(Documents::parse).toList());
    return this;
  }

  /** Lets any field be missing or null, and numbers reach the limits of their types. */
  public Generated<S> withEdgeCases() {
    edgeCases = true;
    return this;
  }

  /** Fails on an event that stops the projection, in place of leaving it out. */
  public Generated<S> failOnFault() {
    failsOnFault = true;
    return this;
  }

  /**
   * Checks that the targets agree on each sequence.
   *
   * @throws AssertionError if they differ, or no generated event is ever handled
   */
  public void check() {
    check(_ -> {});
  }

  /** As {@link #check()}, and calls a property with each outcome. It fails by throwing. */
  public void check(Consumer<Projected<S>> property) {
    new Search<>(rig, given, new Recipe(streams, values, edgeCases), failsOnFault, property)
        .run(seed, runs, maxEvents);
  }

  private void requireField(String name) {
    EventSchema schema = Schemas.of(rig.projection());
    List<String> fields =
        schema.beans().values().stream()
            .flatMap(bean -> bean.fields().stream().map(EventSchema.Field::name))
            .distinct()
            .toList();
    if (!fields.contains(name) && !schema.literals().contains(name)) {
      throw new IllegalArgumentException(
          "No event has the field " + name + ". There are " + fields);
    }
  }

  private static int positive(int number, String name) {
    if (number < 1) {
      throw new IllegalArgumentException(name + " must be at least 1, not " + number);
    }
    return number;
  }
}
