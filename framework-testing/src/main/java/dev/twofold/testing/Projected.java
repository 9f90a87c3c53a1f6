package dev.twofold.testing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twofold.runtime.codec.JsonValue;
import dev.twofold.runtime.internal.json.ValueReader;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.spi.Partitioning;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.compare.Difference;
import dev.twofold.testing.internal.compare.Verdict;
import dev.twofold.testing.internal.events.Schemas;
import dev.twofold.testing.internal.host.Documents;
import dev.twofold.testing.internal.host.Emitted;
import dev.twofold.testing.internal.host.Outcome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;

/**
 * What a {@link Scenario} built, on which both targets agree.
 *
 * <p>A {@code has} method throws an {@link AssertionError} that names the first field that differs.
 * What it expects is any object, written as Twofold writes state, or a string that holds JSON. The
 * order of keys and the spelling of numbers do not count. A key is a stream's name, or what a
 * {@code @PartitionBy} method returns.
 *
 * @param <S> the projection's type
 */
public final class Projected<S> {
  private static final int MAX_PARTITIONS_SHOWN = 10;

  private final Trial<S> trial;
  private final ProjectionDefinition<S> projection;
  private final Outcome outcome;

  Projected(Trial<S> trial) {
    this.trial = trial;
    projection = trial.rig().projection();
    outcome = trial.outcome();
  }

  /** Asserts the state of a projection that has no partitions. */
  public Projected<S> hasState(Object expected) {
    return hasState(onlyKey(), expected);
  }

  /** Asserts a partition's state. */
  public Projected<S> hasState(Object key, Object expected) {
    return hasIn(outcome.states(), "state", key, expected);
  }

  /** Asserts all states: a map or a JSON object that has each under its key's text. */
  public Projected<S> hasStates(Object expected) {
    return has("states", Jsons.tree(expected), outcome.states(), "");
  }

  /** Asserts that a partition has had no event, or was removed. */
  public Projected<S> hasNoState(Object key) {
    String partition = partition(key);
    return has(
        "state",
        Documents.MAPPER.missingNode(),
        outcome.states().path(partition),
        lastEventOf(partition));
  }

  /** Asserts the result of a projection that has no partitions. */
  public Projected<S> hasResult(@Nullable Object expected) {
    return hasResult(onlyKey(), expected);
  }

  /** Asserts a partition's result: null if a filter rejects it, its state if it has no other. */
  public Projected<S> hasResult(Object key, @Nullable Object expected) {
    return hasIn(
        projection.hasResults() ? outcome.results() : outcome.states(), "result", key, expected);
  }

  /** Asserts the state that all partitions share. */
  public Projected<S> hasShared(Object expected) {
    return has("shared", Jsons.tree(expected), outcome.shared(), "");
  }

  /** Asserts all emitted events and links, in order. */
  public Projected<S> hasEmitted(TestEvent... expected) {
    return has(
        "emitted",
        Emitted.toJson(Stream.of(expected).map(TestEvent::toEmitted).toList()),
        Emitted.toJson(outcome.emitted()),
        "");
  }

  /** Asserts the {@link #rows} of a query, in any order. Each is a map or a JSON object. */
  public Projected<S> hasRows(String query, Object... expected) {
    List<JsonNode> missing = new ArrayList<>();
    List<JsonNode> others = new ArrayList<>(rows(query).stream().map(Jsons::tree).toList());
    for (Object row : expected) {
      JsonNode wanted = Jsons.tree(row);
      others.stream()
          .filter(actual -> Difference.first("", wanted, actual).isEmpty())
          .findFirst()
          .ifPresentOrElse(others::remove, () -> missing.add(wanted));
    }
    return has(
        "unmatched rows",
        Documents.MAPPER.valueToTree(missing),
        Documents.MAPPER.valueToTree(others),
        " of " + query);
  }

  /** Returns the state of a projection that has no partitions. */
  public S state() {
    return state(onlyKey());
  }

  /** Returns a partition's state, which must exist. */
  public S state(Object key) {
    return trial.jvm().state(existing(key)).orElseThrow();
  }

  /** Returns all states, under their keys' text. */
  public Map<String, S> states() {
    Map<String, S> states = new LinkedHashMap<>();
    outcome.states().fieldNames().forEachRemaining(key -> states.put(key, state(key)));
    return states;
  }

  /** Returns the state that all partitions share, or nothing before the first event. */
  public <T> Optional<T> shared(Class<T> type) {
    return trial.jvm().shared().map(type::cast);
  }

  /**
   * Replays the events into a database with the runtime, and returns a query's rows by column.
   *
   * @throws AssertionError if a restart after every event leaves other rows
   */
  public List<Map<String, @Nullable Object>> rows(String query) {
    return Rows.of(trial, query);
  }

  /** Returns the lines that handlers logged. */
  public List<String> logs() {
    return List.copyOf(outcome.logs());
  }

  /** Returns the events that were run. */
  public List<SourceEvent> events() {
    return trial.events();
  }

  /** Returns the bodies of those events that a handler takes as this class. */
  public <E> List<E> events(Class<E> body) {
    List<String> types = Schemas.eventTypes(Schemas.of(projection), body);
    return events().stream()
        .filter(event -> types.contains(event.eventType()))
        .map(event -> decode(event, body))
        .toList();
  }

  /**
   * Returns a sentence for each field that a handler reads but no event carried, and one that names
   * the streams and types if no event was handled.
   */
  public List<String> warnings() {
    return trial.warnings();
  }

  private static <E> E decode(SourceEvent event, Class<E> body) {
    try {
      return Objects.requireNonNull(new ValueReader().read(event.body(), JsonValue::read).as(body));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String onlyKey() {
    if (projection.partitioning() != Partitioning.NONE) {
      throw new IllegalArgumentException(projection.name() + " is partitioned, so pass a key");
    }
    return "";
  }

  private String partition(Object key) {
    try {
      return key instanceof String text ? text : projection.newHandler().keyText(key);
    } catch (Exception e) {
      throw new IllegalArgumentException(key + " is not a key of " + projection.name(), e);
    }
  }

  private String existing(Object key) {
    String partition = partition(key);
    if (!outcome.states().has(partition)) {
      throw new AssertionFailedError(
          trial.explain(
              "there is no state for \"%s\". There are states for %s"
                  .formatted(
                      partition,
                      outcome
                          .states()
                          .propertyStream()
                          .limit(MAX_PARTITIONS_SHOWN)
                          .map(Map.Entry::getKey)
                          .toList())));
    }
    return partition;
  }

  private Projected<S> hasIn(JsonNode all, String name, Object key, @Nullable Object expected) {
    String partition = existing(key);
    return has(name, Jsons.tree(expected), all.path(partition), lastEventOf(partition));
  }

  private String lastEventOf(String partition) {
    Verdict.Place last = trial.lastEvents().get(partition);
    return (partition.isEmpty() ? "" : " in \"" + partition + "\"")
        + (last == null ? "" : " after " + last);
  }

  private Projected<S> has(String name, JsonNode expected, JsonNode actual, String where) {
    Difference difference = Difference.first(name, expected, actual).orElse(null);
    if (difference == null) {
      return this;
    }
    String problem =
        "%s differs%s\n  expected: %s\n  actual:   %s"
            .formatted(
                difference.path(),
                where,
                Documents.show(difference.expected()),
                Documents.show(difference.actual()));
    throw new AssertionFailedError(
        trial.explain(problem), expected.toPrettyString(), actual.toPrettyString());
  }
}
