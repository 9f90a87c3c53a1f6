package dev.twofold.runtime;

import static dev.twofold.runtime.Fixtures.PATIENCE;
import static dev.twofold.runtime.Fixtures.amount;
import static dev.twofold.runtime.Fixtures.await;
import static dev.twofold.runtime.Fixtures.totals;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.runtime.emit.Outgoing;
import dev.twofold.runtime.emit.Outlet;
import dev.twofold.runtime.internal.emit.EventIds;
import dev.twofold.runtime.internal.kurrent.KurrentSource;
import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.standin.KurrentStandIn;
import dev.twofold.runtime.standin.TestServer;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class EmitTest {
  /** {@code -Dtwofold.faults=1000} is the full run. */
  private static final int FAULTS = Integer.getInteger("twofold.faults", 27);

  @RegisterExtension final TestServer server = new TestServer();
  private final List<String> expected = new ArrayList<>();
  private final Map<String, Long> expectedTotals = new TreeMap<>();
  private final Map<String, Integer> lengths = new HashMap<>();

  @TempDir Path folder;
  private String database = "store.db";

  private Twofold.Builder builder(Accounts projection) {
    return Twofold.builder()
        .projection(projection.under(server.names))
        .kurrentDb(server.url())
        .database("jdbc:sqlite:" + folder.resolve(database));
  }

  private void run(Accounts projection) {
    try (Twofold twofold = builder(projection).emit().build()) {
      twofold.run();
    }
  }

  /** Appends an event, and works out without the runtime what it must emit. */
  private void forward(String account, long amount) {
    server.append(account, "Forwarded", amount(amount));
    long total = Accounts.fold(expectedTotals.getOrDefault(server.names.of(account), 0L), amount);
    expectedTotals.put(server.names.of(account), total);
    expected.add("out {\"total\":" + total + "}");
    expected.add("links " + (lengths.merge(account, 1, Integer::sum) - 1) + "@" + account);
  }

  private List<String> emitted(String streams) {
    return server.written(streams).stream()
        .map(event -> event.streamId() + " " + event.bodyText())
        .toList();
  }

  private List<String> emitted() {
    return emitted("out|links");
  }

  private void forgetWhatWasSent() {
    Jdbi.create("jdbc:sqlite:" + folder.resolve(database))
        .useHandle(sql -> sql.execute("delete from twofold_relays"));
  }

  @Test
  void writesNothingUnlessAsked() {
    forward("account-a", 1);
    try (Twofold inMemory =
            Twofold.builder()
                .projection(new Accounts().under(server.names))
                .kurrentDb(server.url())
                .build();
        Twofold durable = builder(new Accounts()).build()) {
      inMemory.run();
      assertThat(inMemory.json("accounts").emitted(0, 9)).hasSize(2);
      assertThatThrownBy(durable::run).hasMessageContaining("Add --emit");
      assertThatThrownBy(durable::start).hasMessageContaining("Add --emit");
    }
    assertThatThrownBy(
            () -> builder(new Accounts()).database("jdbc:sqlite::memory:").emit().build())
        .hasMessageContaining("durable store");
    assertThat(server.written("(?!\\$(ce|et|streams|category)).*")).hasSize(1);
  }

  /** That happens when the cursor could not be moved, or another sender moved it less far. */
  @Test
  void anOutletThatIsGivenTheSameEventsAgainDoublesNothing() throws InterruptedException {
    List<Outgoing> events =
        IntStream.range(0, 3)
            .mapToObj(i ->
                new EventIds("accounts")
                    .identify(i, new EmittedEvent(server.names.of("out"), "Seen", "" + i, null)))
            .toList();
    try (Outlet outlet = new KurrentSource(server.url()).open(new Accounts())) {
      outlet.send(events.subList(0, 2));
      outlet.send(events.subList(1, 3));
      outlet.send(events);
    }
    assertThat(emitted()).containsExactly("out 0", "out 1", "out 2");
  }

  @Test
  void aCrashBeforeTheCursorMovesAndALostStoreDoubleNothing() {
    IntStream.range(0, 140).forEach(i -> forward("account-" + i % 3, i));
    run(new Accounts());
    server.append("out", "Foreign", "{}");
    expected.add("out {}");
    server.truncate("links", 100);
    forgetWhatWasSent();
    forward("account-0", 7);
    run(new Accounts());
    database = "another.db";
    forward("account-1", 8);
    run(new Accounts());

    assertThat(emitted()).isEqualTo(expected);
    assertThat(server.written("links")).allMatch(link -> link.metadataText().equals("{\"a\":1}"));
  }

  @Test
  void refusesAStreamThatItFilledWithOtherLogic() {
    forward("account-a", 1);
    run(new Accounts());
    database = "another.db";

    assertThatThrownBy(() -> run(emittingFirst("out")))
        .hasMessageContaining("0@out", "other logic");
    assertThat(emitted()).isEqualTo(expected);
  }

  private Accounts emittingFirst(String stream) {
    return new Accounts()
        .with(a -> a.fingerprint = "v2")
        .with(a ->
            a.hook =
                (event, effects) ->
                    effects.emit(server.names.of(stream), "Extra", "{}".getBytes(UTF_8), null));
  }

  @Test
  void aRebuildEmitsOnlyForNewEventsEvenWithOtherLogic() {
    forward("account-a", 1);
    run(new Accounts());
    server.softDelete("out");
    forward("account-a", 2);
    try (Twofold twofold = builder(new Accounts()).emit().build()) {
      twofold.rebuild();
    }
    forward("account-a", 3);
    run(emittingFirst("extra"));
    try (Twofold twofold = builder(new Accounts()).emit().build()) {
      twofold.operations("accounts").switchBack();
      forward("account-a", 4);
      twofold.run();
    }

    assertThat(emitted()).isEqualTo(expected);
    assertThat(emitted("extra")).hasSize(1);
  }

  @Test
  void aRebuildEmitsForAnEventThatWasParked() {
    server.append("account-b", "Failed", amount(1));
    server.append("account-b", "Forwarded", amount(2));
    forward("account-a", 1);
    try (Twofold twofold = builder(new Accounts()).emit().parkFailures("accounts").build()) {
      twofold.run();
    }
    run(new Accounts().with(a -> a.mended = true).with(a -> a.fingerprint = "v2"));

    assertThat(emitted("links")).containsExactly("links 0@account-a", "links 1@account-b");
  }

  @Test
  void whatAFileEmittedNeverReachesTheServer() {
    Path file = folder.resolve("events.jsonl");
    Fixtures.appendLines(
        file, List.of(SourceEvent.of(server.names.of("account-z"), "Forwarded", 0, amount(9))));
    try (Twofold twofold = builder(new Accounts()).eventFile(file).build()) {
      twofold.run();
    }
    forward("account-a", 1);
    try (Twofold twofold = builder(new Accounts()).emit().build()) {
      twofold.rebuild();
    }

    assertThat(emitted()).isEqualTo(expected);
  }

  @Test
  void aRebuildFromAReplacedServerStillEmits() {
    IntStream.range(0, 5).forEach(i -> server.append("account-z", "Forwarded", amount(i)));
    run(new Accounts());
    server.replace();
    forward("account-a", 1);
    try (Twofold twofold = builder(new Accounts()).emit().build()) {
      twofold.rebuild();
    }

    assertThat(emitted()).isEqualTo(expected);
  }

  @Test
  void publishesEachChangedResultWithALink() {
    server.append("account-a", "Added", amount(1));
    server.append("account-b", "Added", amount(0));
    server.append("account-b", "Added", amount(0));
    server.append("account-a", "Closed", amount(1));
    Accounts projection =
        new Accounts()
            .with(a -> a.results = true)
            .with(a -> a.resultStream = server.names.of("results"));
    run(projection);
    forgetWhatWasSent();
    run(projection);

    assertThat(server.written("\\$projections-.*"))
        .map(event -> event + " " + event.bodyText())
        .containsExactly(
            "0@$projections-accounts-account-a-result Result -1",
            "0@$projections-accounts-account-b-result Result 0",
            "1@$projections-accounts-account-a-result ResultRemoved {}");
    assertThat(server.written("results"))
        .map(SourceEvent::bodyText)
        .containsExactly(
            "0@$projections-accounts-account-a-result",
            "0@$projections-accounts-account-b-result",
            "1@$projections-accounts-account-a-result");
  }

  @Test
  void stopsAtAStreamThatAScriptWroteOrThatIsDeleted() {
    forward("account-a", 1);
    server.append("out", "Seen", "{}", "{\"$v\":\"1:-1:1:4\"}");
    try (Twofold twofold = builder(new Accounts()).emit().build().start()) {
      assertThatThrownBy(twofold::awaitStop)
          .hasMessageContaining("a script on the server wrote it");
    }
    server.hardDelete("out");

    assertThatThrownBy(() -> run(new Accounts()))
        .hasMessageContaining("append to out", "deleted for good");
  }

  @Test
  void emitsWhenTheNamedNodeIsAFollower() {
    server.standIn().withFollower().changeLeader();
    forward("account-a", 1);
    run(new Accounts());
    assertThat(emitted()).isEqualTo(expected);
  }

  @Test
  void twoProcessesOnOneStoreDoubleNothing() {
    IntStream.range(0, 100).forEach(i -> forward("account-" + i % 3, i));
    try (Twofold first = builder(new Accounts()).emit().build().start();
        Twofold second = builder(new Accounts()).emit().build().start()) {
      first.run();
      second.run();
    }

    assertThat(emitted()).isEqualTo(expected);
  }

  @Test
  void dropsRestartsAndLeaderChangesLoseAndDoubleNothing() {
    KurrentStandIn standIn = server.standIn().withFollower();
    Random random = new Random(5);
    List<KurrentStandIn.Drop> drops = List.of(KurrentStandIn.Drop.values());
    Twofold twofold = builder(new Accounts()).emit().build().start();
    try {
      for (int fault = 0; fault < FAULTS; fault++) {
        // Each fault meets a live subscription, with events and appends under way.
        await().until(() -> standIn.subscriptions() > 0 && standIn.appendFaultsLeft() == 0);
        IntStream.range(0, 3)
            .forEach(i -> forward("account-" + random.nextInt(9), random.nextInt(1000)));
        LockSupport.parkNanos(random.nextInt(20_000_000));
        switch (fault % 9) {
          case 0, 1, 2, 3 -> standIn.drop(drops.get(fault % 9));
          case 4 -> standIn.changeLeader();
          case 5 -> standIn.failAppend(KurrentStandIn.AppendFault.WRITTEN);
          case 6 -> standIn.failAppend(KurrentStandIn.AppendFault.NOT_WRITTEN);
          case 7 -> {
            standIn.close();
            standIn.start();
          }
          default -> {
            twofold.close();
            twofold = builder(new Accounts()).emit().build().start();
          }
        }
        forward("account-" + random.nextInt(9), random.nextInt(1000));
      }
      twofold.awaitCaughtUp(PATIENCE);
      twofold.run();

      assertThat(totals(twofold)).isEqualTo(expectedTotals);
      assertThat(emitted()).isEqualTo(expected);
    } finally {
      twofold.close();
    }
  }

  @Test
  void aParkedEventThatIsRetriedElsewherePublishesItsResult() {
    server.append("account-a", "Failed", amount(1));
    Accounts projection =
        new Accounts()
            .with(a -> a.results = true)
            .with(a -> a.resultStream = server.names.of("results"));
    try (Twofold twofold = builder(projection).emit().parkFailures("accounts").build()) {
      twofold.run();
    }
    projection.mended = true;
    try (Twofold operator = builder(projection).build()) {
      operator.operations("accounts").retryParked(server.names.of("account-a"));
    }
    run(projection);

    assertThat(server.written("results")).hasSize(1);
  }

  @Test
  void aRebuildInPlaceOnPostgresEmitsNothingAgain() throws IOException {
    forward("account-a", 1);
    try (EmbeddedPostgres postgres = EmbeddedPostgres.start();
        Twofold twofold =
            builder(new Accounts().with(a -> a.sql = true))
                .database(postgres.getPostgresDatabase())
                .emit()
                .build()) {
      twofold.run();
      server.softDelete("out");
      forward("account-a", 2);
      twofold.rebuild();
    }

    assertThat(emitted()).isEqualTo(expected);
  }
}
