package dev.twofold.runtime;

import static dev.twofold.runtime.Fixtures.amount;
import static dev.twofold.runtime.Fixtures.expectedTotals;
import static dev.twofold.runtime.Fixtures.random;
import static dev.twofold.runtime.Fixtures.totals;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.runtime.internal.store.MemoryStore;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.Interest;
import dev.twofold.runtime.spi.Selector;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every source must do. */
abstract class SourceContract {
  final MemoryStore store = new MemoryStore();

  /** Returns a source on the test's log, which may be closed. */
  abstract EventSource source();

  abstract void append(List<SourceEvent> events);

  /** Replaces the log with an empty one. */
  abstract void replaceLog() throws Exception;

  Twofold open(Accounts projection) {
    return Twofold.builder().projection(projection).source(source()).store(store).build();
  }

  Map<String, Long> run(Accounts projection) {
    try (Twofold twofold = open(projection)) {
      twofold.run();
      return totals(twofold);
    }
  }

  @Test
  void anEmptyLogIsCaughtUp() {
    append(List.of());
    assertThat(run(new Accounts())).isEmpty();
  }

  @Test
  void deliversEachEventOnceAndInOrderAsTheLogGrows() {
    List<SourceEvent> all = random(1, 9000, 40);
    append(all.subList(0, 5000));
    assertThat(run(new Accounts())).isEqualTo(expectedTotals(all.subList(0, 5000)));
    append(all.subList(5000, 9000));
    assertThat(run(new Accounts())).isEqualTo(expectedTotals(all));
  }

  @Test
  void resumesAfterAnyEventsCheckpoint() throws InterruptedException {
    List<SourceEvent> all = random(2, 5, 2);
    append(all);
    Checkpoint after = Checkpoint.START;
    for (SourceEvent expected : all) {
      try (Feed feed = source().open(Interest.ALL, after)) {
        Batch batch = feed.next();
        assertThat(batch.events().get(0)).isEqualTo(expected);
        after = batch.checkpoints().apply(0);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 50})
  void refusesACheckpointFromAnotherLogUntilARebuild(int length) throws Exception {
    append(withIds(random(3, 20, 3)));
    run(new Accounts());
    replaceLog();
    List<SourceEvent> other = withIds(random(4, length, 3));
    append(other);

    try (Twofold twofold = open(new Accounts())) {
      assertThatThrownBy(twofold::run).hasMessageContaining("from another source");
      twofold.rebuild();
      assertThat(totals(twofold)).isEqualTo(expectedTotals(other));
    }
  }

  private static List<SourceEvent> withIds(List<SourceEvent> events) {
    return events.stream()
        .map(e ->
            new SourceEvent(
                e.streamId(),
                e.eventType(),
                e.sequenceNumber(),
                UUID.nameUUIDFromBytes(e.body()),
                e.created(),
                e.body(),
                e.metadata()))
        .toList();
  }

  @Test
  void selectsStreamsCategoriesAndTypesExactly() {
    append(
        Stream.of(
                "a.b Added",
                "axb Added",
                "a.b-1 Added",
                "a.b-1 $>",
                "ra.b-1 Added",
                "c-1 Other",
                "c-2 $odd",
                "$c-3 Added",
                "$$c-1 $metadata")
            .map(line ->
                SourceEvent.of(line.split(" ", -1)[0], line.split(" ", -1)[1], 0, amount(1)))
            .toList());

    assertThat(selected(Selector.streams("a.b", "$c-3"), false)).containsExactly("$c-3", "a.b");
    assertThat(selected(Selector.categories("a.b", "c"), false)).containsExactly("a.b-1");
    assertThat(selected(Selector.streams("$ce-c", "axb"), true)).containsExactly("axb", "c-1");
    assertThat(selected(Selector.streams("$et-Other"), true)).containsExactly("c-1");
    assertThat(selected(Selector.all(), false)).containsExactly("a.b", "a.b-1", "axb", "ra.b-1");
    assertThat(selected(Selector.all(), true))
        .containsExactly("a.b", "a.b-1", "axb", "c-1", "ra.b-1");
  }

  private Set<String> selected(Selector selector, boolean any) {
    return run(new Accounts()
            .with(a -> {
              a.name = selector + " " + any;
              a.selector = selector;
              a.any = any;
            }))
        .keySet();
  }

  @Test
  void softAndHardDeletionsReachTheHandler() {
    append(
        List.of(
            SourceEvent.of("account-a", "Added", 0, amount(1)),
            SourceEvent.of(
                "$$account-a",
                "$metadata",
                0,
                "{\"$acl\":{\"$tb\":1},\"$tb\":9223372036854775807}"),
            SourceEvent.of("account-b", "$streamDeleted", 0, "{}"),
            SourceEvent.of("$$account-c", "$metadata", 0, "{\"$tb\":5}")));
    for (Selector selector : List.of(Selector.all(), Selector.categories("account"))) {
      try (Twofold twofold =
          open(
              new Accounts()
                  .with(a -> {
                    a.name = selector.toString();
                    a.selector = selector;
                  }))) {
        twofold.run();
        assertThat(twofold.readModel(Accounts.Account.class).page(9).entries().values())
            .map(a -> a.note + " " + a.created)
            .containsExactly("deleted account-a 1", "deleted account-b 0");
      }
    }
  }
}
