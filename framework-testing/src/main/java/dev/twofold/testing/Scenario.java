package dev.twofold.testing;

import com.google.common.collect.ImmutableList;
import dev.twofold.processor.internal.output.EventSchema;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.compare.Verdict;
import dev.twofold.testing.internal.events.EventLog;
import dev.twofold.testing.internal.events.Schemas;
import dev.twofold.testing.internal.host.Fixtures;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A projection and some events for it. It is immutable, so tests can share one and add to it.
 *
 * <pre>{@code
 * Scenario.of(Cart.class)
 *     .given("cart-1", new ItemAdded("Tea"), new ItemAdded("Mug"))
 *     .run()
 *     .hasState("cart-1", "{\"count\": 2}");
 * }</pre>
 *
 * <p>A run gives the events to the JVM handler and to the script, each with live states and with a
 * restart after every event. It fails at the first event and field in which the four differ.
 *
 * @param <S> the projection's type
 */
public final class Scenario<S> {
  private final Rig<S> rig;
  private final List<SourceEvent> events;

  private Scenario(Rig<S> rig, List<SourceEvent> events) {
    this.rig = rig;
    this.events = events;
  }

  /** Returns a scenario with no events, for a projection's annotated type. */
  @SuppressWarnings("unchecked") // The only definition is that of the type.
  public static <S> Scenario<S> of(Class<S> projection) {
    try (Twofold finder = Twofold.builder().projection(projection).build()) {
      return of((ProjectionDefinition<S>) finder.projections().getFirst());
    }
  }

  /** Returns a scenario with no events, for a projection's generated definition. */
  public static <S> Scenario<S> of(ProjectionDefinition<S> projection) {
    return new Scenario<>(Rig.of(projection), List.of());
  }

  /** Adds events to a stream, each as {@link TestEvent#of(String, Object)} makes it. */
  public Scenario<S> given(String stream, Object... bodies) {
    return given(
        Stream.of(bodies).map(body -> TestEvent.of(stream, body)).toArray(TestEvent[]::new));
  }

  /** Adds events. Each gets the next number of its stream. */
  public Scenario<S> given(TestEvent... more) {
    EventSchema schema = Schemas.of(rig.projection());
    EventLog log = new EventLog(events);
    for (TestEvent event : more) {
      log.append(event.toEntry(body -> eventType(schema, body)));
    }
    return new Scenario<>(rig, log.events());
  }

  private static String eventType(EventSchema schema, Class<?> body) {
    List<String> types = Schemas.eventTypes(schema, body);
    if (types.isEmpty() || types.contains(body.getSimpleName())) {
      return body.getSimpleName();
    }
    if (types.size() > 1) {
      throw new IllegalArgumentException(
          "%s is the body of %s. Choose with TestEvent.of(stream, type, body)."
              .formatted(body.getSimpleName(), String.join(" and of ", types)));
    }
    return types.getFirst();
  }

  /**
   * Adds the events of a file, a JSON array or JSON Lines, with the numbers that they have there.
   */
  public Scenario<S> givenFile(Path file) {
    return adding(Fixtures.read(file));
  }

  /** As {@link #givenFile}, for a resource that is named from the root of the class path. */
  public Scenario<S> givenResource(String name) {
    ClassLoader loader = rig.projection().stateType().getClassLoader();
    try (InputStream in = loader.getResourceAsStream(name.replaceFirst("^/", ""))) {
      if (in == null) {
        throw new IllegalArgumentException("There is no resource " + name + " on the class path");
      }
      return adding(Fixtures.read(in, name.replaceFirst(".*/", "")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Scenario<S> adding(List<SourceEvent> more) {
    return new Scenario<>(
        rig, ImmutableList.<SourceEvent>builder().addAll(events).addAll(more).build());
  }

  /** Leaves out the script, as for values that only the JVM can hold. */
  public Scenario<S> withoutScript() {
    return new Scenario<>(rig.withoutScript(), events);
  }

  /** Also runs the script on KurrentDB's own engine, through the vendor's gaffer command. */
  public Scenario<S> withGaffer(Path command) {
    return new Scenario<>(rig.withGaffer(command), events);
  }

  /**
   * Uses a database for SQL handlers and rows, in place of a new SQLite one. Asking for rows
   * rebuilds the projection there, so give one that only tests use.
   */
  public Scenario<S> withDatabase(String jdbcUrl) {
    return new Scenario<>(rig.withDatabase(jdbcUrl), events);
  }

  /**
   * Runs the events, and prints any {@linkplain Projected#warnings() warnings} to standard error.
   *
   * @throws AssertionError if an event is a fault, or the targets differ
   */
  public Projected<S> run() {
    Trial<S> trial = rig.run(events);
    if (!(trial.verdict() instanceof Verdict.Agreed)) {
      throw trial.failure();
    }
    trial.warnings().forEach(text -> System.err.println(rig.projection().name() + ": " + text));
    return new Projected<>(trial);
  }

  /**
   * Runs the events, the last of which must stop the projection on both targets.
   *
   * @return the JVM's message
   * @throws AssertionError if it is handled, or an earlier event is a fault, or the targets differ
   */
  public String runToFault() {
    Trial<S> trial = rig.run(events);
    if (trial.verdict() instanceof Verdict.AllFailed fault
        && fault.place().number() == events.size()) {
      return fault.faults().getFirst().value();
    }
    throw trial.verdict() instanceof Verdict.Agreed
        ? new AssertionError(trial.explain("the last event should be a fault, but is none"))
        : trial.failure();
  }

  /** Returns a test that follows the given events with ones generated from the handlers' types. */
  public Generated<S> generated() {
    return new Generated<>(rig, events);
  }
}
