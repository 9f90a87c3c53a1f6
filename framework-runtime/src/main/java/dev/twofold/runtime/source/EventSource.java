package dev.twofold.runtime.source;

import dev.twofold.runtime.spi.ProjectionDefinition;
import java.util.List;
import java.util.Optional;

/** An ordered log of events that can be read again from any checkpoint that it gave. */
public interface EventSource extends AutoCloseable {
  /**
   * Starts a read. Several may be open at once, each used by one thread.
   *
   * @param interest what must be delivered; a source may deliver more
   * @throws SourceMismatchException here or from the feed, if another source gave the checkpoint
   */
  Feed open(Interest interest, Checkpoint after) throws InterruptedException;

  /** Divides projections into groups whose members may share a read. */
  default List<List<ProjectionDefinition<?>>> groups(List<ProjectionDefinition<?>> projections) {
    return List.of(projections);
  }

  /** Returns why a feed is waiting out an outage now, if one is. It names no credentials. */
  default Optional<String> outage() {
    return Optional.empty();
  }

  /** Releases connections. */
  @Override
  default void close() {}
}
