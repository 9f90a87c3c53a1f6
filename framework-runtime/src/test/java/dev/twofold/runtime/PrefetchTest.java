package dev.twofold.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.MemoryEvents;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PrefetchTest {
  @Test
  void largeEventsAreNotReadFarAheadOfTheirHandler() {
    SourceEvent large =
        SourceEvent.of("account-a", "Added", 0, " ".repeat(9 << 20) + Fixtures.amount(1));
    MemoryEvents events = MemoryEvents.of(Collections.nCopies(12, large));
    AtomicInteger ahead = new AtomicInteger();
    EventSource counted =
        (interest, after) -> {
          Feed feed = events.open(interest, after);
          return new Feed() {
            @Override
            public Batch next() throws InterruptedException {
              Batch batch = feed.next();
              ahead.addAndGet(batch.events().size());
              return batch;
            }

            @Override
            public void close() {}
          };
        };
    List<Integer> waiting = new ArrayList<>();
    Accounts projection =
        new Accounts().with(a -> a.hook = (event, effects) -> waiting.add(ahead.decrementAndGet()));
    try (Twofold twofold = Twofold.builder().projection(projection).source(counted).build()) {
      twofold.run();
    }
    // One is queued, and one is in the reader's hands.
    assertThat(waiting).hasSize(12).allMatch(count -> count <= 2);
  }
}
