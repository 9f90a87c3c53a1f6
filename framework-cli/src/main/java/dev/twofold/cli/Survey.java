package dev.twofold.cli;

import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.Interest;
import dev.twofold.testing.internal.events.Census;
import dev.twofold.testing.internal.host.Fixtures;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** What a source holds, whether or not any projection asks for it. */
record Survey(Census census, String description) {
  private static final int SAMPLE = 10_000;
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  static Survey ofFile(Path file) {
    Census census = new Census();
    try (Fixtures events = Fixtures.open(file)) {
      events.forEachRemaining(census::add);
    }
    return new Survey(census, census.describe("The file"));
  }

  /**
   * Reads the start of a server's log without a filter.
   *
   * @param connect gives a source of its own, which is closed afterwards
   * @param origin what to call it, such as "The topic"
   * @param otherwise what to say if it cannot be read
   */
  static Survey ofServer(Callable<EventSource> connect, String origin, String otherwise) {
    // A feed waits out an outage for as long as that takes.
    FutureTask<Survey> reading = new FutureTask<>(() -> sample(connect, origin));
    Thread.ofPlatform().name("twofold-survey").daemon().start(reading);
    try {
      return reading.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException _) {
      return new Survey(new Census(), otherwise);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return new Survey(new Census(), otherwise);
    } finally {
      reading.cancel(true);
    }
  }

  private static Survey sample(Callable<EventSource> connect, String origin) throws Exception {
    Census census = new Census();
    long count = 0;
    try (EventSource source = connect.call();
        Feed feed = source.open(Interest.ALL, Checkpoint.START)) {
      while (count < SAMPLE) {
        Batch batch = feed.next();
        batch.events().forEach(census::add);
        count += batch.events().size();
        if (batch.tail() != Batch.Tail.MORE) {
          return new Survey(census, census.describe(origin));
        }
      }
    }
    return new Survey(
        census,
        census.describe(origin) + " These are only its first " + Words.count(count, "event") + ".");
  }
}
