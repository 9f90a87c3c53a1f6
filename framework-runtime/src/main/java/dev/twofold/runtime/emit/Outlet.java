package dev.twofold.runtime.emit;

import dev.twofold.runtime.source.SourceUnavailableException;
import java.util.List;

/** One projection's connection to a {@link Destination}, used by one thread at a time. */
public interface Outlet extends AutoCloseable {
  /**
   * Writes events in order, and returns once they are durable. It must pass over those that it
   * already holds: after a crash they come again, and two processes may send them at once.
   *
   * @throws SourceUnavailableException for an outage, after which another outlet is opened
   */
  void send(List<Outgoing> events) throws InterruptedException;

  @Override
  void close();
}
