package dev.twofold.runtime;

import static dev.twofold.runtime.Fixtures.amount;
import static dev.twofold.runtime.Fixtures.expectedTotals;
import static dev.twofold.runtime.Fixtures.random;
import static dev.twofold.runtime.Fixtures.totals;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.twofold.runtime.internal.store.MemoryStore;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.Interest;
import dev.twofold.runtime.spi.Selector;
import dev.twofold.runtime.standin.Names;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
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

  /** Returns how {@link #append} renames streams, if other tests share the log. */
  Names names() {
    return Names.PLAIN;
  }

  /** Returns the appended events with the ids and times that the log gave them. */
  List<SourceEvent> asRecorded(List<SourceEvent> events) {
    return events;
  }

  void deleteStreams(String soft, String hard) {
    append(
        List.of(
            SourceEvent.of(
                "$$" + soft, "$metadata", 0, "{\"$acl\":{\"$tb\":1},\"$tb\":9223372036854775807}"),
            SourceEvent.of(hard, "$streamDeleted", 0, "{}")));
  }

  Accounts accounts() {
    return new Accounts().under(names());
  }

  Map<String, Long> ownTotals(Twofold twofold) {
    Map<String, Long> own = new TreeMap<>();
    totals(twofold)
        .forEach((stream, total) -> {
          if (names().owns(stream)) {
            own.put(names().untagged(stream), total);
          }
        });
    return own;
  }

  Twofold open(Accounts projection) {
    return Twofold.builder().projection(projection).source(source()).store(store).build();
  }

  Map<String, Long> run(Accounts projection) {
    try (Twofold twofold = open(projection)) {
      twofold.run();
      return ownTotals(twofold);
    }
  }

  @Test
  void anEmptyLogIsCaughtUp() {
    append(List.of());
    assertThat(run(accounts())).isEmpty();
  }

  @Test
  void deliversEachEventOnceAndInOrderAsTheLogGrows() {
    List<SourceEvent> all = random(1, 9000, 40);
    append(all.subList(0, 5000));
    assertThat(run(accounts())).isEqualTo(expectedTotals(all.subList(0, 5000)));
    append(all.subList(5000, 9000));
    assertThat(run(accounts())).isEqualTo(expectedTotals(all));
  }

  @Test
  @Timeout(60)
  void resumesAfterAnyEventsCheckpoint() throws InterruptedException {
    List<SourceEvent> all = random(2, 5, 2);
    append(all);
    Checkpoint after = Checkpoint.START;
    for (SourceEvent expected : asRecorded(all)) {
      try (Feed feed = source().open(Interest.ALL, after)) {
        Batch batch;
        int first;
        do {
          batch = feed.next();
          first = Iterables.indexOf(batch.events(), this::isOwnAccount);
        } while (first < 0);
        assertThat(names().untagged(batch.events().get(first))).isEqualTo(expected);
        after = batch.checkpoints().apply(first);
      }
    }
  }

  private boolean isOwnAccount(SourceEvent event) {
    return event.streamId().startsWith(names().of("account-"));
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 50})
  void refusesACheckpointFromAnotherLogUntilARebuild(int length) throws Exception {
    append(withIds(random(3, 20, 3)));
    run(accounts());
    replaceLog();
    List<SourceEvent> other = withIds(random(4, length, 3));
    append(other);

    try (Twofold twofold = open(accounts())) {
      assertThatThrownBy(twofold::run).hasMessageContaining("from another source");
      twofold.rebuild();
      assertThat(ownTotals(twofold)).isEqualTo(expectedTotals(other));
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

    assertThat(selected(Selector.streams(own("a.b", "$c-3")), false))
        .containsExactly("$c-3", "a.b");
    assertThat(selected(Selector.categories(own("a.b", "c")), false)).containsExactly("a.b-1");
    assertThat(selected(Selector.streams(own("$ce-c", "axb")), true)).containsExactly("axb", "c-1");
    assertThat(selected(Selector.streams("$et-Other"), true)).containsExactly("c-1");
    assertThat(selected(Selector.all(), false)).containsExactly("a.b", "a.b-1", "axb", "ra.b-1");
    assertThat(selected(Selector.all(), true))
        .containsExactly("a.b", "a.b-1", "axb", "c-1", "ra.b-1");
  }

  private String[] own(String... names) {
    return Stream.of(names).map(names()::of).toArray(String[]::new);
  }

  /** Failures are parked, since a shared log may hold events that the projection cannot read. */
  private Twofold reading(Selector selector, boolean any) {
    Accounts projection =
        accounts()
            .with(a -> {
              a.name = selector + " " + any;
              a.selector = selector;
              a.any = any;
            });
    Twofold twofold =
        Twofold.builder()
            .projection(projection)
            .source(source())
            .parkFailures(projection.name)
            .build();
    twofold.run();
    return twofold;
  }

  private Set<String> selected(Selector selector, boolean any) {
    try (Twofold twofold = reading(selector, any)) {
      return ownTotals(twofold).keySet();
    }
  }

  @Test
  void softAndHardDeletionsReachTheHandler() {
    append(List.of(SourceEvent.of("account-a", "Added", 0, amount(1))));
    deleteStreams("account-a", "account-b");
    append(List.of(SourceEvent.of("$$account-c", "$metadata", 0, "{\"$tb\":5}")));
    for (Selector selector : List.of(Selector.all(), accounts().selector)) {
      try (Twofold twofold = reading(selector, false)) {
        assertThat(
                twofold
                    .readModel(Accounts.Account.class)
                    .page(Integer.MAX_VALUE)
                    .entries()
                    .entrySet())
            .filteredOn(entry -> names().owns(entry.getKey()))
            .map(entry -> names().untagged(entry.getValue().note + " " + entry.getValue().created))
            .containsExactly("deleted account-a 1", "deleted account-b 0");
      }
    }
  }
}
