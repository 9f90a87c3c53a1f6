package dev.twofold.conformance;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.twofold.annotations.Target;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.MemoryEvents;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.compare.Comparison;
import dev.twofold.testing.internal.compare.Difference;
import dev.twofold.testing.internal.compare.Verdict;
import dev.twofold.testing.internal.host.Documents;
import dev.twofold.testing.internal.host.GafferHost;
import dev.twofold.testing.internal.host.Outcome;
import dev.twofold.testing.internal.host.Script;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/**
 * What the hosts agreed on. The accessors of states assert that no event failed.
 *
 * @param built what the events before any fault have built
 */
public record Run(Verdict verdict, Outcome built, String script) {
  /** Runs events on every host, and fails unless they agree, all fail, or reach an engine limit. */
  static Run onEveryHost(ProjectionDefinition<?> projection, List<SourceEvent> events) {
    Run run = compare(projection, events, true);
    if (run.verdict instanceof Verdict.Differed) {
      throw run.unexpected();
    }
    if (run.verdict instanceof Verdict.Agreed && projection.targets().contains(Target.JVM)) {
      run.checkRuntime(projection, events);
    }
    return run;
  }

  private void checkRuntime(ProjectionDefinition<?> projection, List<SourceEvent> events) {
    StringWriter text = new StringWriter();
    try (Twofold twofold =
            Twofold.builder().projection(projection).source(MemoryEvents.of(events)).build();
        JsonGenerator json = Documents.MAPPER.createGenerator(text)) {
      twofold.run();
      twofold.json(projection.name()).writeTo(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    JsonNode replayed = Documents.parse(text.toString());
    output()
        .forEachEntry((name, value) ->
            matches("the runtime's " + name, value.toString(), replayed.path(name)));
  }

  /** Runs events, whatever comes of it. Leaving out GraalJS saves most of the time. */
  static Run compare(
      ProjectionDefinition<?> projection, List<SourceEvent> events, boolean withGraal) {
    Optional<Script> script =
        projection.targets().contains(Target.JS)
            ? Optional.of(Script.of(projection))
            : Optional.empty();
    try (Comparison comparison = new Comparison()) {
      comparison.addJvm(projection);
      if (withGraal) {
        script.ifPresent(comparison::addGraal);
      }
      if (script.isPresent()) {
        InstalledGaffer.find()
            .ifPresent(gaffer -> comparison.add(new GafferHost(gaffer, script.get(), events)));
      }
      return new Run(
          comparison.run(events), comparison.outcome(), script.map(Script::text).orElse(""));
    }
  }

  /** Returns {@code states}, {@code shared}, {@code results} and {@code emitted}. */
  public JsonNode output() {
    if (verdict instanceof Verdict.Agreed) {
      return built.toJson();
    }
    throw unexpected();
  }

  /** Returns the state of an unpartitioned projection. */
  public JsonNode state() {
    return state("");
  }

  public JsonNode state(String partition) {
    return output().path("states").path(partition);
  }

  /** Asserts the state of an unpartitioned projection, ignoring the order of keys. */
  public Run hasState(String json) {
    return matches("state", json, state());
  }

  /**
   * Asserts those of {@code states}, {@code shared}, {@code results} and {@code emitted} that are
   * given.
   */
  public Run hasOutput(String json) {
    Documents.parse(json)
        .forEachEntry((name, value) -> matches(name, value.toString(), output().path(name)));
    return this;
  }

  /**
   * Asserts that every host failed on the same event, and returns their messages, the JVM's first.
   */
  public List<String> faults() {
    if (verdict instanceof Verdict.AllFailed failed) {
      return failed.faults().stream().map(Verdict.Answer::value).toList();
    }
    throw unexpected();
  }

  /**
   * Asserts that only the script failed, at a value that the engine cannot hold, and returns its
   * message.
   */
  public String engineLimit() {
    if (verdict instanceof Verdict.EngineLimit limit) {
      return limit.message();
    }
    throw unexpected();
  }

  private Run matches(String name, String expected, JsonNode actual) {
    Difference.first(name, Documents.parse(expected), actual)
        .ifPresent(difference -> {
          throw new AssertionError(difference + "\nin " + actual);
        });
    return this;
  }

  private AssertionError unexpected() {
    return new AssertionError(verdict.describe() + "\n\n" + script);
  }
}
