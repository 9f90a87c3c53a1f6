package dev.twofold.runtime;

import static dev.twofold.runtime.Fixtures.PATIENCE;
import static dev.twofold.runtime.Fixtures.amount;
import static dev.twofold.runtime.Fixtures.totals;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.runtime.internal.store.MemoryStore;
import dev.twofold.runtime.model.Progress;
import dev.twofold.runtime.spi.Partitioning;
import dev.twofold.runtime.spi.Selector;
import dev.twofold.runtime.standin.KurrentStandIn;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a user can read who may not read {@code $all}. */
class WithoutAllTest {
  private KurrentStandIn server = restricted();
  private final MemoryStore store = new MemoryStore();

  private static KurrentStandIn restricted() {
    KurrentStandIn server = new KurrentStandIn();
    server.denyAll(true);
    server.linkCategories();
    return server;
  }

  @AfterEach
  void stopServer() {
    server.close();
  }

  private Twofold.Builder builder(Accounts projection) {
    return Twofold.builder()
        .projection(projection)
        .kurrentDb(server.connectionString())
        .store(store);
  }

  private Map<String, Long> run(Accounts projection) {
    try (Twofold twofold = builder(projection).build()) {
      twofold.run();
      return totals(twofold);
    }
  }

  @Test
  void passesOverDanglingRepeatedAndForeignLinks() {
    server.append("account-a", "Added", amount(100));
    server.append("account-a", "Added", amount(1));
    server.truncate("account-a", 1);
    server.append("other-x", "Added", amount(100));
    server.append("account-links", "$>", "0@other-x");
    server.append("account-links", "$>", "1@account-a");
    assertThat(run(new Accounts())).isEqualTo(Map.of("account-a", 1L));

    server.linkCategories();
    server.append("account-a", "Added", amount(2));
    assertThat(run(new Accounts())).isEqualTo(Map.of("account-a", 5L));
  }

  @Test
  void followsThroughDropsAndSeesBothKindsOfDeletion() {
    server.append("account-a", "Added", amount(1));
    try (Twofold twofold = builder(new Accounts()).build().start()) {
      twofold.awaitCaughtUp(PATIENCE);
      server.drop(KurrentStandIn.Drop.CANCELLED);
      twofold.awaitPosition(server.append("account-b", "Added", amount(2)), PATIENCE);
      server.truncate("account-a", Long.MAX_VALUE);
      server.hardDelete("account-b");
      twofold.awaitCaughtUp(PATIENCE);

      assertThat(twofold.readModel(Accounts.Account.class).page(9).entries().values())
          .map(account -> account.total + " " + account.note)
          .containsExactly("1 deleted account-a", "2 deleted account-b");
    }
  }

  @Test
  void carriesOnWhenTheRightsChange() {
    long total = 0;
    for (int i = 1; i <= 4; i++) {
      server.denyAll(i % 2 == 1);
      server.append("account-a", "Added", amount(i));
      total = Accounts.fold(total, i);
      assertThat(run(new Accounts())).isEqualTo(Map.of("account-a", total));
    }
  }

  @Test
  void projectionsWithDifferentSourcesEachReadTheirOwn() {
    server.append("account-a", "Added", amount(1));
    server.append("plain", "Added", amount(2));
    try (Twofold twofold = builder(new Accounts()).projection(reading("plain")).build()) {
      assertThat(twofold.run()).map(Progress::handled).containsExactly(1L, 1L);
    }
  }

  private static Accounts reading(String... streams) {
    return new Accounts()
        .with(a -> a.name = "streams")
        .with(a -> a.partitioning = Partitioning.NONE)
        .with(a -> a.selector = Selector.streams(streams));
  }

  @Test
  void noticesAReplacedServer() {
    server.append("account-a", "Added", amount(1));
    run(new Accounts());
    server.close();
    server = restricted();
    server.append("account-a", "Added", amount(1));

    assertThatThrownBy(() -> run(new Accounts())).hasMessageContaining("restored or replaced");
  }

  @Test
  void saysWhatOnlyAllCanDo() {
    assertThatThrownBy(() -> run(reading("a", "b"))).hasMessageContaining("order between a and b");
    assertThatThrownBy(() -> run(new Accounts().with(a -> a.selector = Selector.streams("a"))))
        .hasMessageContaining("@WhenDeleted");
    assertThatThrownBy(() -> run(new Accounts())).hasMessageContaining("read $all or $ce-account");
  }

  @Test
  void readsTheLinksOfAnEventType() {
    server.append("account-a", "Added", amount(1));
    server.append("other", "Added", amount(2));
    List.of("0@account-a", "0@other").forEach(link -> server.append("$et-Added", "$>", link));

    assertThat(run(reading("$et-Added"))).isEqualTo(Map.of("", 5L));
  }
}
