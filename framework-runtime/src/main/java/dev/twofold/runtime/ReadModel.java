package dev.twofold.runtime;

import com.fasterxml.jackson.core.JsonParser;
import dev.twofold.runtime.internal.json.JsonText;
import dev.twofold.runtime.internal.store.LiveRows;
import dev.twofold.runtime.internal.store.StateRow;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.model.Page;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.spi.Decoder;
import dev.twofold.runtime.spi.Partitioning;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.IOException;
import java.util.Optional;

/**
 * A projection's committed states. Each read gives new objects from the live generation.
 *
 * @param <S> the annotated type
 */
public final class ReadModel<S> {
  private final ProjectionDefinition<S> definition;
  private final LiveRows rows;

  ReadModel(ProjectionDefinition<S> definition, Store store) {
    this.definition = definition;
    this.rows = new LiveRows(definition.name(), store);
  }

  /** Returns an unpartitioned projection's state, or nothing before its first event. */
  public Optional<S> find() {
    requireUnpartitioned(definition);
    return find("");
  }

  static void requireUnpartitioned(ProjectionDefinition<?> definition) {
    if (definition.partitioning() != Partitioning.NONE) {
      throw new TwofoldException(definition.name() + " is partitioned, so pass a key");
    }
  }

  /**
   * Returns a partition's state, or nothing if it has had no event or was removed.
   *
   * @param key a stream's name, what a {@code @PartitionBy} method returns, or a page's key
   */
  public Optional<S> find(Object key) {
    return rows.find(partition(definition, key)).map(this::state);
  }

  static String partition(ProjectionDefinition<?> definition, Object key) {
    try {
      return key instanceof String text ? text : definition.newHandler().keyText(key);
    } catch (Exception e) {
      throw new TwofoldException(key + " is not a key of " + definition.name(), e);
    }
  }

  /** Returns the first partitions. */
  public Page<S> page(int size) {
    return rows.page(null, size, this::state);
  }

  /** Returns the partitions after a key, such as a page's {@link Page#next}. */
  public Page<S> page(String after, int size) {
    return rows.page(after, size, this::state);
  }

  /** Returns the number of partitions. */
  public long count() {
    return rows.count();
  }

  /** Returns the state that all partitions share, or nothing before the first event. */
  public <T> Optional<T> shared(Class<T> type) {
    return rows.shared()
        .map(json ->
            type.cast(
                decode(definition, json, definition.newHandler()::readShared, "shared state")));
  }

  private S state(StateRow row) {
    return state(definition, row.partition(), row.state());
  }

  static <S> S state(ProjectionDefinition<S> definition, String partition, byte[] json) {
    return decode(
        definition,
        json,
        definition.newHandler()::readState,
        "state of partition \"" + partition + "\"");
  }

  private static <T> T decode(
      ProjectionDefinition<?> definition, byte[] json, Decoder<T> decoder, String what) {
    try (JsonParser parser = JsonText.FACTORY.createParser(json)) {
      parser.nextToken();
      return decoder.read(parser);
    } catch (IOException e) {
      throw new TwofoldException(
          "The stored "
              + what
              + " does not fit "
              + definition.stateType().getName()
              + ": "
              + e.getMessage(),
          e);
    }
  }
}
