package dev.twofold.testing.internal.host;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.twofold.runtime.internal.encode.StateWriter;
import dev.twofold.runtime.internal.json.ValueReader;
import dev.twofold.runtime.internal.replay.Delivery;
import dev.twofold.runtime.internal.replay.Router;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.Selection;
import dev.twofold.runtime.spi.Decoder;
import dev.twofold.runtime.spi.Event;
import dev.twofold.runtime.spi.Handler;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/**
 * Runs a projection's generated handler. The runtime cannot stand in for this, since it shows the
 * state after each event only by reloading it.
 */
public final class JvmHost<S> implements Host {
  private final ProjectionDefinition<S> projection;
  private final Reloading reloading;
  private final Handler<S> handler;
  private final Router router;
  private final Selection source;
  private final ValueReader reader = new ValueReader();
  private final StateWriter writer = new StateWriter();
  private final Map<String, Kept<S>> states = new HashMap<>();
  private final @Nullable String database;
  private @Nullable Kept<Object> shared;
  private @Nullable Handle sql;
  private @Nullable Throwable failure;

  /** A state as the next event finds it: the live object, or one that is read back from JSON. */
  private interface Kept<T> {
    T get() throws IOException;
  }

  /** Starts with no state. */
  public JvmHost(ProjectionDefinition<S> projection, Reloading reloading) {
    this(projection, reloading, null);
  }

  /**
   * Starts with no state.
   *
   * @param database the JDBC URL of where SQL handlers run, in a transaction that is never
   *     committed; null for SQLite in memory
   */
  public JvmHost(
      ProjectionDefinition<S> projection, Reloading reloading, @Nullable String database) {
    this.database = database;
    this.projection = projection;
    this.reloading = reloading;
    handler = projection.newHandler();
    router = new Router(projection);
    source = Selection.of(projection.selector());
  }

  @Override
  public String name() {
    return reloading == Reloading.NEVER ? "JVM" : "JVM, restarted";
  }

  @Override
  public Step apply(SourceEvent event) {
    Router.Route route = router.route(event);
    if (route == Router.Route.SKIP) {
      return new Step.Skipped(
          source.includes(event.streamId(), event.eventType())
              ? "its type has no handler"
              : "it is not in the source");
    }
    try {
      boolean isDeletion = route == Router.Route.DELETE;
      Delivery delivery = new Delivery(event, isDeletion, reader);
      String partition =
          switch (projection.partitioning()) {
            case NONE -> "";
            case BY_STREAM -> delivery.streamId();
            case BY_KEY -> handler.partition(delivery);
          };
      delivery.assignTo(partition);
      return partition == null ? new Step.Skipped("its key is null") : handle(delivery, isDeletion);
    } catch (IOException e) {
      failure = e;
      return new Step.Failed(String.valueOf(e.getMessage()));
    } catch (Exception | StackOverflowError | AssertionError | LinkageError e) {
      failure = e;
      return new Step.Failed(e.toString());
    }
  }

  /** Returns a partition's state as the next event would find it. */
  public Optional<S> state(String partition) {
    return Optional.ofNullable(states.get(partition)).map(JvmHost::read);
  }

  /** Returns the shared state as the next event would find it. */
  public Optional<Object> shared() {
    return Optional.ofNullable(shared).map(JvmHost::read);
  }

  /** Returns what the event that failed threw. */
  public Optional<Throwable> failure() {
    return Optional.ofNullable(failure);
  }

  @Override
  public void close() {
    if (sql != null) {
      try (Handle closing = sql) {
        closing.rollback();
      }
    }
  }

  private static <T> T read(Kept<T> kept) {
    try {
      return kept.get();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Handle sql() throws Exception {
    if (sql == null) {
      sql = Jdbi.open(requireNonNullElse(database, "jdbc:sqlite::memory:")).begin();
      handler.reset(sql);
    }
    return sql;
  }

  private Step handle(Event event, boolean isDeletion) throws Exception {
    RecordedEffects effects = new RecordedEffects(event, projection.usesSql() ? sql() : null);
    Object sharedState =
        !projection.hasShared() ? null : shared == null ? handler.initialShared() : shared.get();
    Kept<S> known = states.remove(event.partition());
    S state = known == null ? handler.initial() : known.get();
    if (known == null && !isDeletion) {
      state = present(handler.created(state, sharedState, event, effects));
    }
    state =
        present(
            isDeletion
                ? handler.deleted(state, sharedState, event, effects)
                : handler.apply(state, sharedState, event, effects));

    JsonNode stateJson = MissingNode.getInstance();
    JsonNode resultJson = MissingNode.getInstance();
    if (!effects.removed) {
      byte[] stored = writer.write(state, handler::writeState);
      states.put(event.partition(), keep(state, stored, handler::readState));
      stateJson = Documents.visibleState(Documents.parse(stored));
      if (projection.hasResults()) {
        resultJson =
            Documents.visibleState(Documents.parse(writer.write(state, handler::writeResult)));
      }
    }
    return new Step.Applied(
        event.partition(),
        stateJson,
        keepShared(sharedState),
        resultJson,
        effects.emitted,
        effects.logs);
  }

  private JsonNode keepShared(@Nullable Object state) throws Exception {
    if (state == null) {
      return MissingNode.getInstance();
    }
    byte[] stored = writer.write(state, handler::writeShared);
    shared = keep(state, stored, handler::readShared);
    return Documents.visibleState(Documents.parse(stored));
  }

  private <T> Kept<T> keep(T live, byte[] stored, Decoder<T> decoder) {
    boolean reloads = reloading == Reloading.AFTER_EACH_EVENT || handler.reloadsEachEvent();
    return reloads ? () -> reader.read(stored, decoder) : () -> live;
  }

  private S present(@Nullable S state) {
    return requireNonNull(state, "The handler returned null as the next state");
  }
}
