package dev.twofold.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.conformance.Checkout;
import dev.twofold.examples.bank.DepositAnalytics;
import dev.twofold.examples.concerts.ShowFinder;
import dev.twofold.examples.concerts.UserFollowing;
import dev.twofold.runtime.Twofold;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads the bank and concert examples with plain SQL, after a run and after a rebuild. */
class TablesTest {
  @TempDir Path directory;

  private String url() {
    return "jdbc:sqlite:" + directory.resolve("examples.db");
  }

  private Twofold replay(String fixture, boolean rebuild) {
    Twofold twofold =
        Twofold.builder()
            .eventFile(Checkout.file("examples/fixtures/" + fixture))
            .database(url())
            .build();
    twofold.run();
    if (rebuild) {
      twofold.rebuild();
    }
    return twofold;
  }

  private List<String> rows(String query) {
    return Jdbi.create(url())
        .withHandle(sql -> sql.select(query).mapToMap().map(row -> row.values().toString()).list());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void bank(boolean rebuild) {
    try (Twofold twofold = replay("bank.json", rebuild)) {
      assertThat(rows("select * from account_balances"))
          .containsExactlyInAnyOrder(
              "[alice, 70.20, USD, 2026-03-05T09:00:00Z]",
              "[bob, 0.30, USD, 2026-03-04T09:00:00Z]");
      assertThat(
              rows("select account_id, kind, amount from transaction_history order by occurred_at"))
          .containsExactly(
              "[alice, deposit, 100.50]",
              "[bob, deposit, 0.10]",
              "[alice, withdrawal, 30.10]",
              "[bob, deposit, 0.20]",
              "[alice, withdrawal, 0.20]");
      assertThat(twofold.readModel(DepositAnalytics.class).find())
          .contains(new DepositAnalytics(new BigDecimal("100.80")));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void concerts(boolean rebuild) {
    try (Twofold twofold = replay("concerts.json", rebuild)) {
      assertThat(rows("select user_id, artist_id, followed_at from user_following"))
          .containsExactlyInAnyOrder("[user-1, pearl-jam, 5000]", "[user-2, pearl-jam, 3000]");
      assertThat(rows("select * from artist_show_directory"))
          .containsExactlyInAnyOrder(
              "[show-1, pearl-jam, Summer tour, Harbour Arena, 2027-06-12, 2500]",
              "[show-2, night-owls, Late set, Café Nørd, 2027-07-01, 3500]");
      assertThat(new ShowFinder(Jdbi.create(url())).showsFor("user-1"))
          .containsExactly(new ShowFinder.Show("show-1", "Summer tour", "Harbour Arena"));
      assertThat(
              twofold
                  .readModel(UserFollowing.class)
                  .find(new UserFollowing.Follow("user-2", "pearl-jam")))
          .map(UserFollowing::followedAt)
          .contains(3000L);
    }
  }
}
