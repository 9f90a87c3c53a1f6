package dev.twofold.runtime;

import static dev.twofold.runtime.Fixtures.PATIENCE;
import static dev.twofold.runtime.Fixtures.amount;
import static dev.twofold.runtime.Fixtures.expectedTotals;
import static dev.twofold.runtime.Fixtures.output;
import static dev.twofold.runtime.Fixtures.random;
import static dev.twofold.runtime.Fixtures.status;
import static dev.twofold.runtime.Fixtures.totals;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.runtime.model.Commit;
import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.model.Page;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.ProjectionFailedException;
import dev.twofold.runtime.model.Role;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.spi.Partitioning;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every store must do with batches and failures. */
abstract class StoreContract extends StoreFixture {
  @Test
  void carriesOnFromItsCheckpointAndRebuildsToTheSameStates() {
    List<SourceEvent> all = random(1, 6000, 700);
    all.subList(0, 2500).forEach(events::append);
    open(new Accounts()).run();
    all.subList(2500, 6000).forEach(events::append);
    Twofold twofold = open(new Accounts());

    assertThat(twofold.run().get(0).read()).isEqualTo(3500);
    assertThat(totals(twofold)).isEqualTo(expectedTotals(all));
    String before = output(twofold, "accounts");
    assertThat(twofold.run().get(0).read()).isZero();
    assertThat(twofold.rebuild().get(0).read()).isEqualTo(6000);
    assertThat(output(twofold, "accounts")).isEqualTo(before);
  }

  @Test
  void givesTheSameOutputAndFaultWhateverTheThreadsBatchesAndCache() {
    Random random = new Random(2);
    List<SourceEvent> all = random(2, 5000, 300);
    all.add(4500, SourceEvent.of("account-7", "Failed", 99, amount(1)));
    all.add(4600, SourceEvent.of("account-8", "Added", 99, "{"));
    all.forEach(events::append);
    Set<String> outputs = new HashSet<>();
    for (int round = 0; round < 5; round++) {
      String name = "round" + round;
      Twofold twofold =
          open(
              new Accounts()
                  .with(a -> {
                    a.name = name;
                    a.shared = true;
                    a.results = true;
                  }),
              b ->
                  b.threads(1 + random.nextInt(4))
                      .maxBatchSize(100 << random.nextInt(8))
                      .cacheSize(1000L << random.nextInt(16)));
      assertThatThrownBy(twofold::run).hasMessageContaining("99@account-7");
      assertThat(totals(twofold)).isEqualTo(expectedTotals(all.subList(0, 4500)));
      outputs.add(output(twofold, name));
    }
    assertThat(outputs).hasSize(1);
  }

  @Test
  void stopsJustBeforeAFailingEventAndKeepsNothingOfIt() {
    add("a", 1);
    Position before = events.append("other", "Added", "{}");
    events.append("account-a", "Failed", amount(5));
    add("b", 1);
    Accounts accounts = new Accounts();
    Twofold twofold = open(accounts);

    assertThatThrownBy(twofold::run)
        .isInstanceOf(ProjectionFailedException.class)
        .hasMessage(
            "accounts stopped at event 1@account-a (Failed, position 3): java.lang.IllegalStateException: overdrawn");
    assertThat(output(twofold, "accounts"))
        .isEqualTo("{\"states\":{\"account-a\":{\"total\":1,\"note\":null}},\"emitted\":[]}");
    assertThat(status(twofold, Role.LIVE).position()).isEqualTo(before);
    assertThat(status(twofold, Role.LIVE).fault().orElseThrow().partition()).isEqualTo("account-a");
    assertThat(twofold.operations("accounts").lag()).isEqualTo(2);

    accounts.mended = true;
    twofold.run();
    assertThat(totals(twofold)).isEqualTo(Map.of("account-a", 8L, "account-b", 1L));
    assertThat(status(twofold, Role.LIVE).fault()).isEmpty();
  }

  @Test
  void findsTheEventThatMadeAStateUnwritableFarIntoABatch() {
    List<SourceEvent> good = random(3, 40_000, 50);
    good.forEach(events::append);
    events.append("account-x", "Noted", "{\"text\":\"unwritable\"}");
    random(4, 3000, 50).forEach(events::append);
    Twofold twofold = open(new Accounts());

    assertThatThrownBy(twofold::run)
        .hasMessageEndingWith("0@account-x (Noted, position 40001): The note cannot be written");
    assertThat(totals(twofold)).isEqualTo(expectedTotals(good));
  }

  @Test
  void keepsManyEmittedEventsAsTheyAre() {
    EmittedEvent event = new EmittedEvent("a\tb\\N\0", "T\r\n😀", "{\"a\":\"\\\\\"}", null);
    byte[] body = event.data().getBytes(UTF_8);
    IntStream.range(0, 300).forEach(i -> add("a", 1));
    Accounts projection = new Accounts();
    projection.hook =
        (cause, effects) -> effects.emit(event.streamId(), event.eventType(), body, null);
    Twofold twofold = open(projection);
    twofold.run();

    assertThat(twofold.json("accounts").emitted(0, 999)).hasSize(300).containsOnly(event);
  }

  @Test
  void aLookupFollowsRebuildsByAnotherInstance() {
    Twofold writer = open(new Accounts());
    JsonModel reader = open(new Accounts()).json("accounts");
    long total = 0;
    // After one rebuild the table that was read is still there, and after two it is gone.
    for (int rebuilds : List.of(1, 1, 2)) {
      add("a", 1);
      total = Accounts.fold(total, 1);
      IntStream.range(0, rebuilds).forEach(i -> writer.rebuild());

      assertThat(reader.state("account-a").orElseThrow()).startsWith("{\"total\":" + total + ",");
      assertThat(reader.state("account-a")).isEqualTo(writer.json("accounts").state("account-a"));
    }
  }

  @Test
  void skipsAFailedEventOnlyWhenAsked() {
    events.append("account-a", "Failed", amount(5));
    add("a", 1);
    Twofold twofold = open(new Accounts());
    assertThatThrownBy(twofold::run).isInstanceOf(ProjectionFailedException.class);
    assertThatThrownBy(twofold::run).isInstanceOf(ProjectionFailedException.class);

    assertThat(twofold.operations("accounts").skipFailedEvent().eventType()).isEqualTo("Failed");
    twofold.run();
    assertThat(totals(twofold)).isEqualTo(Map.of("account-a", 1L));
  }

  @Test
  void parksAFailingPartitionInOrderWhileTheOthersGoOn() {
    add("a", 1);
    events.append("account-a", "Failed", amount(2));
    events.append("account-c", "Added", "{oops");
    add("b", 1);
    add("a", 3);
    add("c", 4);
    Accounts accounts = new Accounts();
    open(accounts, b -> b.parkFailures("accounts")).run();
    add("a", 4);
    Twofold twofold = open(accounts).start();
    twofold.awaitCaughtUp(PATIENCE);
    Operations operations = twofold.operations("accounts");

    assertThat(totals(twofold)).isEqualTo(Map.of("account-a", 1L, "account-b", 1L));
    assertThat(operations.parked(0, 10))
        .map(p -> p.event() + " " + (p.cause() != null))
        .containsExactly(
            "1@account-a Failed true",
            "0@account-c Added true",
            "2@account-a Added false",
            "1@account-c Added false",
            "3@account-a Added false");
    assertThatThrownBy(() -> operations.retryParked("account-a")).hasMessageContaining("overdrawn");

    accounts.mended = true;
    assertThat(operations.retryParked("account-a")).isEqualTo(3);
    assertThat(operations.skipParked("account-c")).isEqualTo(1);
    twofold.awaitPosition(add("a", 5), PATIENCE);
    assertThat(totals(twofold))
        .isEqualTo(Map.of("account-a", 179L, "account-b", 1L, "account-c", 4L));
    assertThat(status(twofold, Role.LIVE).parked()).isZero();
  }

  @Test
  void holdsAnyTextAsAKeyAndPagesInOrder() {
    List<String> keys =
        List.of(
            "",
            "\\u001a0000",
            "\\u0000",
            "\\ud800",
            "10",
            "A'\\\"; --",
            "a\\tb\\\\N",
            "\\uffee",
            "\\ud83d\\ude00");
    keys.forEach(key -> events.append("account-a", "Noted", "{\"text\":\"" + key + "\"}"));
    events.append("account-a", "Noted", "{}");
    Twofold twofold = open(new Accounts().with(a -> a.partitioning = Partitioning.BY_KEY));
    twofold.run();
    ReadModel<Accounts.Account> model = twofold.readModel(Accounts.Account.class);

    List<String> seen = new ArrayList<>();
    for (Page<Accounts.Account> page = model.page(2); ; page = model.page(page.next().get(), 2)) {
      page.entries()
          .forEach((key, account) ->
              assertThat(account.note)
                  .isEqualTo(key)
                  .isEqualTo(model.find(key).orElseThrow().note));
      seen.addAll(page.entries().keySet());
      if (page.next().isEmpty()) {
        break;
      }
    }
    assertThat(seen)
        .containsExactly(
            "",
            "\0",
            "\u001a0000",
            "\ud800",
            "10",
            "A'\"; --",
            "a\tb\\N",
            "\uffee",
            "\ud83d\ude00");
    assertThat(model.find("absent")).isEmpty();
  }

  @Test
  void tellsListenersOnlyOfWhatIsCommittedAndSurvivesTheirFailure() {
    add("a", 1);
    add("b", 1);
    List<Commit> commits = new CopyOnWriteArrayList<>();
    Twofold twofold =
        open(
            new Accounts(),
            b ->
                b.onCommit(commit -> {
                  commits.add(commit);
                  throw new IllegalStateException("expected by the test");
                }));
    twofold.run();
    events.append("account-a", "Closed", "{}");
    events.append("account-b", "Failed", "{}");
    assertThatThrownBy(twofold::run).isInstanceOf(ProjectionFailedException.class);

    assertThat(commits)
        .containsExactly(
            new Commit("accounts", Position.of(2), List.of("account-a", "account-b"), List.of()),
            new Commit("accounts", Position.of(3), List.of(), List.of("account-a")));
  }
}
