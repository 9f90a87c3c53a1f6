package dev.twofold.runtime.emit;

import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.SourceUnavailableException;
import dev.twofold.runtime.spi.ProjectionDefinition;

/** A place that takes emitted events. A source may be its own destination. */
@FunctionalInterface
public interface Destination {
  /**
   * Prepares to write one projection's events.
   *
   * @throws SourceUnavailableException for an outage, after which it is called again
   * @throws TwofoldException if the projection must not write here
   */
  Outlet open(ProjectionDefinition<?> projection) throws InterruptedException;
}
