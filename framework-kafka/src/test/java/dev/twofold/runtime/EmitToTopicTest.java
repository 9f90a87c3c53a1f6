package dev.twofold.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.kafka.KafkaSource;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.Interest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;

class EmitToTopicTest extends Cluster {
  private Twofold emitting() {
    return open(
        worker(
                accounts()
                    .with(a -> {
                      a.emits = true;
                      a.hook =
                          (event, effects) ->
                              effects.emit(
                                  "seen-" + event.streamId(),
                                  "Seen",
                                  Fixtures.amount(event.sequenceNumber()).getBytes(UTF_8),
                                  null);
                    }))
            .emit());
  }

  /** Each body is its cause's offset, so each stream's must rise. */
  private void assertEachEmittedOnceAndInOrder() throws InterruptedException {
    Map<String, List<Long>> byStream = new HashMap<>();
    try (KafkaSource out = KafkaSource.builder(broker.address(), topic + "-emitted").build();
        Feed feed = out.open(Interest.ALL, Checkpoint.START)) {
      Batch batch;
      do {
        batch = feed.next();
        batch
            .events()
            .forEach(e ->
                byStream
                    .computeIfAbsent(e.streamId(), s -> new ArrayList<>())
                    .add(Long.valueOf(e.bodyText().replaceAll("\\D", ""))));
      } while (batch.tail() == Batch.Tail.MORE);
    }
    assertThat(byStream.values().stream().mapToLong(List::size).sum())
        .isEqualTo(written.stream().filter(e -> !e.eventType().equals("Ignored")).count());
    byStream.values().forEach(offsets -> assertThat(offsets).isSorted().doesNotHaveDuplicates());
  }

  @Test
  void eachEventArrivesOnceAcrossWorkersALostCursorAndARebuild() {
    broker.create(topic + "-emitted", 2);
    List<Twofold> workers = List.of(emitting().start(), emitting().start());
    Fixtures.await().until(() -> claims() == 2);
    write(1000);
    Fixtures.await().untilAsserted(this::assertEachEmittedOnceAndInOrder);
    workers.forEach(Twofold::close);

    // As if the process had died between Kafka's commit and its own.
    Jdbi.create(url).useHandle(sql -> sql.execute("delete from twofold_relays"));
    write(300);
    emitting().run();
    write(300);
    emitting().rebuild();
    Fixtures.await().untilAsserted(this::assertEachEmittedOnceAndInOrder);
  }

  @Test
  void aMissingTopicIsNamed() {
    assertThatThrownBy(emitting()::run)
        .hasMessageContaining(topic + "-emitted, which does not exist");
  }
}
