package dev.twofold.runtime.spi;

import dev.twofold.annotations.Engine;
import dev.twofold.annotations.Target;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the annotation processor generates for each projection, whatever its targets. It is found by
 * {@link java.util.ServiceLoader}, so it is public and has a public constructor without parameters.
 *
 * @param <S> the annotated type, which is the state
 */
public interface ProjectionDefinition<S> {
  /** Returns the name in stores, on the server and on the command line. */
  String name();

  /** Returns the annotated type. */
  Class<S> stateType();

  /** Returns the streams that are read. */
  Selector selector();

  /** Returns how events are divided among states. */
  Partitioning partitioning();

  /** Returns the event types that have a handler of their own. */
  Set<String> handledTypes();

  /** Returns whether the other event types have a handler too. */
  default boolean handlesAny() {
    return false;
  }

  /** Returns whether deletions of streams are handled. */
  default boolean handlesDeleted() {
    return false;
  }

  /** Returns whether all partitions share a further state. */
  default boolean hasShared() {
    return false;
  }

  /** Returns whether results are published: there is a transform, a filter or an output stream. */
  default boolean hasResults() {
    return false;
  }

  /** Returns the stream that {@code @OutputState} publishes results to, or null without it. */
  default @Nullable String resultStream() {
    return null;
  }

  /** Returns whether a handler is known to emit events or links; false where that is unknown. */
  boolean emits();

  /** Returns whether a handler is known to emit links; false where that is unknown. */
  default boolean links() {
    return false;
  }

  /** Returns a digest of the logic. Stored states are only continued under an equal digest. */
  String fingerprint();

  /** Returns the engine that the script is written for. */
  Engine engine();

  /** Returns where the projection runs. */
  Set<Target> targets();

  /** Returns the script's name as a class path resource. It exists only for {@link Target#JS}. */
  default String scriptResource() {
    return "META-INF/twofold/" + name() + ".js";
  }

  /** Returns a new handler, for use by one thread at a time. */
  Handler<S> newHandler();

  /** Returns the table that holds the read model, or null if states are only documents. */
  default @Nullable TableSchema table() {
    return null;
  }

  /** Returns whether a method takes a database handle. */
  default boolean usesSql() {
    return false;
  }

  /** Returns whether a method clears the tables that handlers write. */
  default boolean hasReset() {
    return false;
  }
}
