package dev.twofold.testing.internal.host;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twofold.runtime.model.SourceEvent;
import java.util.Optional;

/** One run of one projection. It takes no more events after one has failed. */
public interface Host extends AutoCloseable {
  /** Returns what messages call this host. */
  String name();

  /** Handles the next event of the log. */
  Step apply(SourceEvent event);

  /**
   * Returns whether each step has the shared state and the result. If not, the summary has them.
   */
  default boolean reportsEveryStep() {
    return true;
  }

  /** Returns the final {@code shared} state and {@code results}, if the steps lacked them. */
  default Optional<JsonNode> summary() {
    return Optional.empty();
  }

  /** Returns whether each value of emitted metadata is reported as a string, whatever its type. */
  default boolean reportsMetadataAsText() {
    return false;
  }

  @Override
  default void close() {}
}
