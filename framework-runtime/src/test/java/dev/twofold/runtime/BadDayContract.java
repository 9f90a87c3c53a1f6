package dev.twofold.runtime;

import static dev.twofold.runtime.Fixtures.PATIENCE;
import static dev.twofold.runtime.Fixtures.await;
import static dev.twofold.runtime.Fixtures.totals;
import static dev.twofold.runtime.SqlContract.tabled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.runtime.model.Condition;
import dev.twofold.runtime.model.Health;
import dev.twofold.runtime.model.ProjectionFailedException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;

/** What SQLite and PostgreSQL must both do when someone damages the store or a handler hangs. */
abstract class BadDayContract extends StoreFixture {
  abstract String url();

  @Override
  Twofold.Builder onStore() {
    return Twofold.builder().database(url());
  }

  /** Drops a table, with the views on it where the database insists. */
  void drop(String table) {
    execute("drop table " + table + (url().contains("postgres") ? " cascade" : ""));
  }

  void execute(String statement) {
    Jdbi.create(url()).useHandle(sql -> sql.execute(statement));
  }

  long number(String query) {
    return Jdbi.create(url()).withHandle(sql -> sql.createQuery(query).mapTo(Long.class).one());
  }

  static Health awaitCondition(Twofold twofold, Condition condition) {
    return await()
        .until(twofold.operations("accounts")::health, health -> health.condition() == condition);
  }

  @Test
  void anotherInstanceSeesAHandlerThatHangsInsideItsTransaction() {
    Semaphore allowed = new Semaphore(1);
    Accounts hanging = tabled().with(a -> a.sql = true);
    hanging.hook = (event, effects) -> allowed.acquireUninterruptibly();
    Twofold observer = open(new Accounts());
    Twofold writer = open(hanging, b -> b.stuckAfter(Duration.ofMillis(100))).start();
    try {
      writer.awaitPosition(add("a", 1), PATIENCE);
      add("b", 2);

      await()
          .untilAsserted(() ->
              assertThat(awaitCondition(observer, Condition.STUCK).problem().orElseThrow())
                  .contains("event 0@account-b (Added) has not returned", "Accounts.java:"));
    } finally {
      allowed.release();
    }
    writer.awaitCaughtUp(PATIENCE);
    awaitCondition(writer, Condition.LIVE);
    awaitCondition(observer, Condition.RUNNING_ELSEWHERE);
    assertThat(number("select count(*) from audit")).isEqualTo(2);
  }

  @Test
  void aDroppedTableOfStatesIsNamedUntilARebuild() {
    Twofold twofold = open(tabled()).start();
    twofold.awaitPosition(add("a", 1), PATIENCE);
    drop("twofold_1_states");
    add("a", 2);
    String[] advice = {"twofold_1_states is gone", "`twofold rebuild accounts`"};

    assertThatThrownBy(twofold::awaitStop).hasMessageContainingAll(advice);
    assertThatThrownBy(twofold::run).hasMessageContainingAll(advice);
    assertThatThrownBy(() -> totals(twofold)).hasMessageContainingAll(advice);
    Operations seenElsewhere = open(tabled()).operations("accounts");
    assertThat(seenElsewhere.health().problem().orElseThrow()).contains(advice);

    twofold.rebuild();
    assertThatThrownBy(seenElsewhere::switchBack).hasMessageContainingAll(advice);
    assertThat(seenElsewhere.status()).hasSize(2);
    assertThat(number("select total from accounts")).isEqualTo(5);
  }

  @Test
  void aRebuildThatLostItsTableStartsAgain() {
    add("a", 1);
    events.append("account-a", "Failed", Fixtures.amount(2));
    Twofold mended = open(new Accounts().with(a -> a.mended = true));
    mended.run();
    assertThatThrownBy(open(new Accounts())::rebuild).isInstanceOf(ProjectionFailedException.class);
    drop("twofold_2_states");

    mended.rebuild();
    assertThat(totals(mended)).isEqualTo(Map.of("account-a", 5L));
  }

  @Test
  void aDroppedViewComesBackAtTheNextStart() {
    add("a", 1);
    Twofold twofold = open(tabled());
    twofold.run();
    execute("drop view accounts");

    twofold.run();
    assertThat(number("select total from accounts")).isEqualTo(1);
  }

  @Test
  void neverCarriesOnWithoutItsOwnTables() {
    Twofold twofold = open(new Accounts()).start();
    twofold.awaitPosition(add("a", 1), PATIENCE);

    for (String table : new String[] {"twofold_parked", "twofold_generations", "twofold_format"}) {
      drop(table);
      assertThatThrownBy(() -> open(new Accounts())).hasMessageContaining(table + " is gone");
    }
    assertThatThrownBy(twofold::awaitStop).hasMessageContaining("Restore the whole database");
  }

  @Test
  void stopsWhenANewerReleaseTakesOverTheStore() {
    Twofold twofold = open(new Accounts()).start();
    twofold.awaitPosition(add("a", 1), PATIENCE);
    execute("update twofold_format set version = version + 1");
    execute("update twofold_generations set revision = revision + 1, ledger = '[\"other\"]'");

    assertThatThrownBy(twofold::awaitStop).hasMessageContaining("newer release");
    assertThatThrownBy(() -> totals(twofold)).hasMessageContaining("newer release");
  }
}
