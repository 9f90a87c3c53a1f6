package dev.twofold.runtime;

import static dev.twofold.runtime.Fixtures.PATIENCE;
import static dev.twofold.runtime.Fixtures.amount;
import static dev.twofold.runtime.Fixtures.await;
import static dev.twofold.runtime.Fixtures.expectedTotals;
import static dev.twofold.runtime.Fixtures.random;
import static dev.twofold.runtime.Fixtures.totals;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.runtime.internal.kurrent.KurrentSource;
import dev.twofold.runtime.internal.store.MemoryStore;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.Progress;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.standin.KurrentStandIn;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What only the stand-in can be made to do to a subscription. */
class KurrentFaultsTest {
  private final MemoryStore store = new MemoryStore();
  private KurrentStandIn server = new KurrentStandIn();

  private EventSource source() {
    return new KurrentSource(server.connectionString());
  }

  private void append(List<SourceEvent> events) {
    events.forEach(server::append);
  }

  private void replaceLog() {
    server.close();
    server = new KurrentStandIn();
  }

  private Twofold open(Accounts projection) {
    return Twofold.builder().projection(projection).source(source()).store(store).build();
  }

  private Map<String, Long> run(Accounts projection) {
    try (Twofold twofold = open(projection)) {
      twofold.run();
      return totals(twofold);
    }
  }

  @AfterEach
  void stopServer() {
    server.close();
  }

  @ParameterizedTest
  @EnumSource
  void losesAndDoublesNothingHoweverASubscriptionEnds(KurrentStandIn.Drop how) {
    List<SourceEvent> all = random(1, 3000, 10);
    try (Twofold twofold = open(new Accounts()).start()) {
      for (int from = 0; from < all.size(); from += 1000) {
        await().until(() -> server.subscriptions() == 1);
        append(all.subList(from, from + 500));
        server.drop(how);
        append(all.subList(from + 500, from + 1000));
      }
      twofold.awaitCaughtUp(PATIENCE);
      assertThat(totals(twofold)).isEqualTo(expectedTotals(all));
    }
    await().until(() -> server.subscriptions() == 0);
  }

  @Test
  void outlastsAnOutageInWhichTheClientGivesUp() {
    String impatient = server.connectionString() + "&maxDiscoverAttempts=1&discoveryInterval=1";
    try (Twofold twofold =
        Twofold.builder().projection(new Accounts()).kurrentDb(impatient).build().start()) {
      twofold.awaitPosition(server.append("account-a", "Added", amount(1)), PATIENCE);
      server.close();
      Position missed = server.append("account-a", "Added", amount(2));
      assertThatThrownBy(() -> twofold.awaitPosition(missed, Duration.ofMillis(500)))
          .hasMessageContaining("did not reach");
      server.start();
      twofold.awaitPosition(missed, PATIENCE);
      assertThat(totals(twofold)).isEqualTo(Map.of("account-a", 5L));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void findsTheLeaderFromOneNodeOrFromAll(boolean namesAll) {
    server.withFollower().changeLeader();
    String url = namesAll ? server.clusterConnectionString() : server.connectionString();
    try (Twofold twofold = Twofold.builder().projection(new Accounts()).kurrentDb(url).build();
        Deployer deployer = Deployer.connect(url)) {
      server.append("account-a", "Added", amount(1));
      twofold.run();
      assertThat(deployer.status("$by_category")).isPresent();

      twofold.start();
      for (int election = 0; election < 2; election++) {
        await().until(() -> server.subscriptions() == 1);
        server.changeLeader();
        twofold.awaitPosition(server.append("account-a", "Added", amount(1)), PATIENCE);
      }
      assertThat(totals(twofold)).isEqualTo(Map.of("account-a", 13L));
    }
  }

  @Test
  void leavesANodeThatWasCutOffFromItsCluster() {
    server.withFollower();
    try (Twofold twofold = open(new Accounts()).start()) {
      await().until(() -> server.subscriptions() == 1);
      server.isolateLeader();
      twofold.awaitPosition(server.append("account-a", "Added", amount(1)), PATIENCE);
      assertThat(totals(twofold)).isEqualTo(Map.of("account-a", 1L));
    }
  }

  @Test
  void resumesInsideAnExplicitTransaction() {
    server.appendTransaction(
        Stream.of("Added", "Failed", "Added")
            .map(type -> SourceEvent.of("account-a", type, 0, amount(1)))
            .toList());
    assertThatThrownBy(() -> run(new Accounts())).hasMessageContaining("position 300/200");
    assertThat(run(new Accounts().with(a -> a.mended = true))).isEqualTo(Map.of("account-a", 13L));
  }

  @Test
  void aRestoreThatLostOnlyOthersEventsSkipsNothing() {
    List<SourceEvent> own = List.of(SourceEvent.of("account-a", "Added", 0, amount(1)));
    append(own);
    IntStream.range(0, 5).forEach(i -> server.append("other", "Added", "{}"));
    run(new Accounts());
    replaceLog();
    append(own);
    server.append("account-a", "Added", amount(2));

    assertThat(run(new Accounts())).isEqualTo(Map.of("account-a", 5L));
  }

  @Test
  void projectionsShareOneFilteredSubscription() {
    append(random(1, 100, 5));
    server.append("reaccount-1", "Added", "{}");
    try (Twofold twofold =
        Twofold.builder()
            .projection(new Accounts())
            .projection(new Accounts().with(a -> a.name = "second"))
            .source(source())
            .build()) {
      assertThat(twofold.run()).map(Progress::read).containsExactly(100L, 100L);
    }
    assertThat(server.eventsSent()).isEqualTo(100);
  }

  @Test
  void saysWhyItCannotReadWithoutShowingThePassword() {
    String url =
        server.connectionString().replace("//", "//me:secret@")
            + "&maxDiscoverAttempts=1&discoveryInterval=1";
    server.refuse(io.grpc.Status.UNAUTHENTICATED);
    assertFails(url, "refused the user name or password");
    server.refuse(io.grpc.Status.PERMISSION_DENIED);
    assertFails(url, "read $all");
    assertFails(url.replace("tls=false", "tls=true"), "TLS handshake");
    assertFails(url.replace("secret", "secret/x"), "not valid");
    server.close();
    assertFails(url, "Cannot reach KurrentDB at 127.0.0.1");
  }

  private static void assertFails(String url, String cause) {
    assertThatThrownBy(
            () -> {
              try (Twofold twofold =
                  Twofold.builder().projection(new Accounts()).kurrentDb(url).build()) {
                twofold.run();
              }
            })
        .hasMessageContaining(cause)
        .hasMessageNotContaining("secret");
  }

  @Test
  void aStalledProjectionHoldsTheServerBack() {
    String body = "{\"text\":\"" + "x".repeat(10_000) + "\"}";
    IntStream.range(0, 5000).forEach(i -> server.append("account-a", "Added", body));
    CompletableFuture<Void> release = new CompletableFuture<>();
    try (Twofold twofold =
        open(new Accounts().with(a -> a.hook = (event, effects) -> release.join())).start()) {
      try {
        await()
            .during(Duration.ofSeconds(1))
            .until(server::eventsSent, sent -> sent > 0 && sent < 3500);
      } finally {
        release.complete(null);
      }
      twofold.awaitCaughtUp(PATIENCE);
    }
  }
}
