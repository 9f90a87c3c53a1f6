package dev.twofold.runtime;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.twofold.runtime.internal.json.JsonText;
import dev.twofold.runtime.internal.store.LiveRows;
import dev.twofold.runtime.internal.store.StateRow;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.model.Page;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A projection's committed output as JSON text, with every number's digits intact. */
public final class JsonModel {
  private static final int PAGE = 1000;

  private final @Nullable ProjectionDefinition<?> definition;
  private final Store store;
  private final LiveRows rows;

  JsonModel(String name, @Nullable ProjectionDefinition<?> definition, Store store) {
    this.definition = definition;
    this.store = store;
    this.rows = new LiveRows(name, store);
  }

  /** Returns a partition's state. An unpartitioned projection's key is the empty string. */
  public Optional<String> state(String partition) {
    return rows.find(partition).map(row -> JsonText.visible(row.state()));
  }

  /** Returns a partition's result, which is JSON's null if a filter rejects it. */
  public Optional<String> result(String partition) {
    return rows.find(partition).map(StateRow::result).map(JsonText::visible);
  }

  /** Returns the states after a key, or the first ones. */
  public Page<String> states(@Nullable String after, int size) {
    return rows.page(after, size, row -> JsonText.visible(row.state()));
  }

  /**
   * Returns the results after a key, or the first ones. Without a transform they are the states.
   */
  public Page<String> results(@Nullable String after, int size) {
    return rows.page(
        after,
        size,
        row -> JsonText.visible(Objects.requireNonNullElse(row.result(), row.state())));
  }

  /** Returns the state that all partitions share, or nothing before the first event. */
  public Optional<String> shared() {
    return rows.shared().map(JsonText::visible);
  }

  /** Returns emitted events in order, from a number that counts from 0. */
  public List<EmittedEvent> emitted(long from, int size) {
    return rows.read(live -> store.emitted(live, from, size), List.of());
  }

  /** Returns the number of partitions. */
  public long count() {
    return rows.count();
  }

  /**
   * Streams one object with {@code states} and {@code emitted}, and with {@code shared} and {@code
   * results} if the projection has them.
   */
  public void writeTo(JsonGenerator json) throws IOException {
    json.writeStartObject();
    writePages(json, "states", after -> states(after.orElse(null), PAGE));
    Optional<String> shared = shared();
    if (shared.isPresent()) {
      writeRaw(json, "shared", shared.get());
    }
    if (definition != null
        ? definition.hasResults()
        : rows.page(null, 1, row -> row.result() != null).entries().containsValue(true)) {
      writePages(json, "results", after -> results(after.orElse(null), PAGE));
    }
    json.writeArrayFieldStart("emitted");
    List<EmittedEvent> events = emitted(0, PAGE);
    for (long from = PAGE; !events.isEmpty(); from += PAGE) {
      for (EmittedEvent event : events) {
        write(json, event);
      }
      events = emitted(from, PAGE);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void writePages(
      JsonGenerator json, String name, Function<Optional<String>, Page<String>> pages)
      throws IOException {
    json.writeObjectFieldStart(name);
    Optional<String> after = Optional.empty();
    do {
      Page<String> page = pages.apply(after);
      for (Map.Entry<String, String> entry : page.entries().entrySet()) {
        writeRaw(json, entry.getKey(), entry.getValue());
      }
      after = page.next();
    } while (after.isPresent());
    json.writeEndObject();
  }

  private static void write(JsonGenerator json, EmittedEvent event) throws IOException {
    json.writeStartObject();
    json.writeStringField("streamId", event.streamId());
    json.writeStringField("eventType", event.eventType());
    if (event.isLink()) {
      json.writeStringField("data", event.data());
    } else {
      writeRaw(json, "data", event.data());
    }
    if (event.metadata() != null) {
      writeRaw(json, "metadata", event.metadata());
    }
    json.writeEndObject();
  }

  private static void writeRaw(JsonGenerator json, String name, String value) throws IOException {
    json.writeFieldName(name);
    json.writeRawValue(value);
  }
}
