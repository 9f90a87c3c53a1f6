package dev.twofold.runtime.internal.monitor;

import dev.twofold.runtime.internal.replay.Router;
import dev.twofold.runtime.model.Fault;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.Interest;
import dev.twofold.runtime.source.Offsets;
import dev.twofold.runtime.source.PartitionedSource;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Looks at what lies beyond a projection's checkpoint, for a bounded time. */
record SourceProbe(EventSource source, ProjectionDefinition<?> definition) {
  private static final long BUDGET_NANOS = Duration.ofMillis(500).toNanos();

  /** Counts the events behind, and estimates those that there is no time to read. */
  long lag(Checkpoint after) throws InterruptedException {
    if (source instanceof PartitionedSource partitioned) {
      return Math.max(0, partitioned.ends(after).sum() - Offsets.of(after).sum());
    }
    Router router = new Router(definition);
    try (Feed feed = open(after)) {
      Batch first = feed.next();
      long deadline = System.nanoTime() + BUDGET_NANOS;
      Batch last = first;
      long later = 0;
      while (last.tail() == Batch.Tail.MORE && System.nanoTime() - deadline < 0) {
        last = feed.next();
        later += count(last, router);
      }
      double sampled = last.fraction() - first.fraction();
      long unread = sampled > 0 ? Math.round(later * (1 - last.fraction()) / sampled) : 0;
      return count(first, router) + later + unread;
    }
  }

  private static long count(Batch batch, Router router) {
    return batch.events().stream().filter(e -> router.route(e) != Router.Route.SKIP).count();
  }

  /** Finds the event of a fault, whose body the store does not keep. */
  Optional<SourceEvent> find(Fault fault, Checkpoint before) throws InterruptedException {
    try (Feed feed = open(before)) {
      Batch batch = feed.next();
      long deadline = System.nanoTime() + BUDGET_NANOS;
      while (true) {
        Optional<SourceEvent> found =
            batch.events().stream()
                .filter(event -> event.sequenceNumber() == fault.sequenceNumber())
                .filter(event -> event.streamId().equals(fault.streamId()))
                .findFirst();
        if (found.isPresent()
            || batch.tail() != Batch.Tail.MORE
            || System.nanoTime() - deadline >= 0) {
          return found;
        }
        batch = feed.next();
      }
    }
  }

  private Feed open(Checkpoint after) throws InterruptedException {
    return source.open(Interest.of(List.of(definition)), after);
  }
}
