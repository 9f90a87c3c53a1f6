package dev.twofold.runtime.internal.kurrent;

import dev.twofold.runtime.emit.Destination;
import dev.twofold.runtime.emit.Outlet;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.Interest;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** KurrentDB, as the source of events and as the destination of emitted ones. */
public final class KurrentSource implements EventSource, Destination {
  private final Server server;

  public KurrentSource(String connectionString) {
    server = new Server(connectionString);
  }

  @Override
  public Feed open(Interest interest, Checkpoint after) {
    return new KurrentFeed(server, interest, after);
  }

  @Override
  public Outlet open(ProjectionDefinition<?> projection) throws InterruptedException {
    return KurrentOutlet.open(server, projection);
  }

  /** Only {@code $all} can serve projections with different sources in one read. */
  @Override
  public List<List<ProjectionDefinition<?>>> groups(List<ProjectionDefinition<?>> projections) {
    Collection<List<ProjectionDefinition<?>>> bySource =
        projections.stream()
            .collect(Collectors.groupingBy(ProjectionDefinition::selector))
            .values();
    return bySource.size() > 1 && readsAll() ? List.of(projections) : List.copyOf(bySource);
  }

  @Override
  public Optional<String> outage() {
    return server.outage();
  }

  private boolean readsAll() {
    try (ClientSession session = server.newSession()) {
      AllReader.head(session);
      return true;
    } catch (Lost lost) {
      // Separate reads are right either way, and each will meet and report this failure itself.
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  @Override
  public String toString() {
    return server.toString();
  }
}
