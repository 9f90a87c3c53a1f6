package dev.twofold.runtime;

import static dev.twofold.runtime.Fixtures.PATIENCE;
import static dev.twofold.runtime.Fixtures.amount;
import static dev.twofold.runtime.Fixtures.appendLines;
import static dev.twofold.runtime.Fixtures.expectedTotals;
import static dev.twofold.runtime.Fixtures.random;
import static dev.twofold.runtime.Fixtures.totals;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.spi.ColumnType;
import dev.twofold.runtime.spi.Partitioning;
import dev.twofold.runtime.spi.TableSchema;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What SQLite and PostgreSQL must both do for those who read with SQL. */
abstract class SqlContract extends StoreFixture {
  abstract String url();

  @Override
  Twofold.Builder onStore() {
    return Twofold.builder().database(url());
  }

  static Accounts tabled() {
    return new Accounts().with(a -> a.table = Accounts.TABLE);
  }

  static Accounts withColumns(TableSchema.Column... columns) {
    return new Accounts()
        .with(a ->
            a.table =
                new TableSchema(
                    "accounts", Accounts.TABLE.keys(), false, List.of(columns), List.of()));
  }

  void execute(String statement) {
    Jdbi.create(url()).useHandle(sql -> sql.execute(statement));
  }

  List<String> select(String query) {
    return Jdbi.create(url())
        .withHandle(sql ->
            sql.createQuery(query)
                .map((row, context) -> {
                  List<String> cells = new ArrayList<>();
                  for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
                    cells.add(row.getString(i));
                  }
                  return String.join("|", cells);
                })
                .list());
  }

  @Test
  void upsertsAndDeletesRowsWithOnlyTheDeclaredColumns() {
    // Enough rows for a bulk load.
    IntStream.range(0, 150)
        .forEach(i ->
            events.append("account-" + i, "Noted", "{\"amount\":1,\"text\":\"a\\tb\\n\\\\N'é\"}"));
    Twofold twofold = open(tabled());
    twofold.run();
    add("0", 2);
    events.append("account-1", "Closed", "{}");
    add("new", 7);
    twofold.run();

    assertThat(
            select(
                "select * from accounts where stream_id in ('account-0', 'account-1', 'account-2', 'account-new') order by stream_id"))
        .containsExactly(
            "account-0|5|a\tb\n\\N'é", "account-2|1|a\tb\n\\N'é", "account-new|7|null");
  }

  @Test
  void splitsACompositeKeyIntoTypedColumnsAndKeepsDecimalsExact() {
    events.append(
        "account-a",
        "Noted",
        "{\"amount\":3,\"text\":\"[\\\"x\\\",7,true,\\\"0.10\\\",\\\"2026-03-01\\\",0.1,{\\\"$twofold\\\":1,\\\"n\\\":1.50}]\"}");
    List<TableSchema.Column> keys =
        Stream.of(
                ColumnType.TEXT,
                ColumnType.INTEGER,
                ColumnType.BOOLEAN,
                ColumnType.DECIMAL,
                ColumnType.DATE,
                ColumnType.DOUBLE,
                ColumnType.JSON)
            .map(type -> new TableSchema.Column("k " + type, "", type))
            .toList();
    open(new Accounts()
            .with(a -> {
              a.partitioning = Partitioning.BY_KEY;
              a.table =
                  new TableSchema(
                      "order",
                      keys,
                      true,
                      List.of(new TableSchema.Column("select?:x", "total", ColumnType.BIGINT)),
                      List.of());
            }))
        .run();

    assertThat(select("select * from \"order\" where \"k BOOLEAN\" and \"k INTEGER\" > 6"))
        .singleElement(InstanceOfAssertFactories.STRING)
        .matches("x\\|7\\|[t1]\\|0\\.10\\|2026-03-01\\|0\\.1\\|\\{\"n\": ?1\\.50}\\|3");
  }

  @Test
  void textThatAColumnCannotHoldIsANamedFault() {
    add("a", 1);
    events.append("account-b", "Noted", "{\"text\":\"\\u0000\"}");
    add("c", 1);

    assertThatThrownBy(open(tabled())::run)
        .hasMessageContainingAll("0@account-b", "column note", "NUL");
    assertThat(select("select stream_id from accounts")).containsExactly("account-a");
  }

  @Test
  void aKeyColumnHoldsAKeyThatIsTooLongForABTree() {
    byte[] noise = new byte[20_000];
    new Random(1).nextBytes(noise);
    String name = HexFormat.of().formatHex(noise);
    add("a", 1);
    Twofold twofold = open(tabled());
    twofold.run();
    add(name, 2);
    twofold.run();
    add(name + "b", 3);
    add(name, 1);

    for (Runnable replay : List.<Runnable>of(twofold::run, twofold::rebuild)) {
      replay.run();
      assertThat(select("select total from accounts where stream_id = 'account-" + name + "'"))
          .containsExactly("7");
      assertThat(select("select length(stream_id) from accounts order by 1"))
          .containsExactly("9", "40008", "40009");
    }
  }

  @Test
  void neverTakesOverAUsersTable() {
    execute("create table accounts (mine integer)");
    execute("insert into accounts values (1)");
    Twofold twofold = open(tabled());

    assertThatThrownBy(twofold::run).hasMessageContaining("did not create");
    assertThatThrownBy(twofold::rebuild).hasMessageContaining("did not create");
    assertThat(select("select * from accounts")).containsExactly("1");
  }

  @Test
  void usersViewsFollowAChangeOfColumnsAndTheSwitchBack() {
    add("a", 1);
    open(tabled()).run();
    execute("create view rich as select stream_id, total from accounts");
    execute("create view richest as select max(total) as most from rich");
    add("a", 2);
    Twofold changed =
        open(
            withColumns(
                new TableSchema.Column("remark", "note", ColumnType.TEXT),
                new TableSchema.Column("total", "total", ColumnType.DECIMAL)));
    changed.run();

    assertThat(select("select * from accounts")).containsExactly("account-a|null|5");
    assertThat(select("select * from richest")).containsExactly("5");
    changed.operations("accounts").switchBack();
    assertThat(select("select * from richest")).containsExactly("1");
  }

  @Test
  @Timeout(120)
  void aRebuildSwitchesThoughTheWritesNeverPause() throws Exception {
    IntStream.range(0, 20_000).forEach(i -> add("old" + i, 1));
    Twofold live = open(tabled()).start();
    live.awaitCaughtUp(PATIENCE);
    CompletableFuture<?> rebuild = CompletableFuture.runAsync(open(tabled())::rebuild);

    int written = 20_000;
    while (!rebuild.isDone()) {
      add("new" + written++, 1);
      Thread.sleep(Duration.ofNanos(50_000));
    }
    rebuild.get();
    live.awaitCaughtUp(PATIENCE);
    assertThat(select("select count(*), sum(total) from accounts"))
        .containsExactly(written + "|" + written);
  }

  @Test
  void aReaderThatPollsThroughRebuildsUnderLiveWritesMissesNoRow() throws Exception {
    IntStream.range(0, 3000).forEach(i -> add("old" + i, 1));
    Twofold live = open(tabled()).start();
    live.awaitCaughtUp(PATIENCE);
    execute("create view mine as select * from accounts");
    Twofold other = open(tabled(), b -> b.maxBatchSize(500));
    CompletableFuture<Void> rebuilds =
        CompletableFuture.runAsync(() -> IntStream.range(0, 3).forEach(i -> other.rebuild()));

    int written = 3000;
    try (Handle reader = Jdbi.open(url())) {
      for (int seen = written; !rebuilds.isDone(); ) {
        add("new" + written++, 1);
        int rows = reader.createQuery("select count(*) from mine").mapTo(Integer.class).one();
        assertThat(rows).isGreaterThanOrEqualTo(seen);
        assertThat(live.readModel(Accounts.Account.class).find("account-old2999")).isPresent();
        seen = rows;
      }
    }
    rebuilds.get();
    live.awaitCaughtUp(PATIENCE);
    assertThat(select("select count(*), sum(total) from mine"))
        .containsExactly(written + "|" + written);
  }

  @Test
  void aHandlersSqlCommitsWithTheCheckpointOrNotAtAll() {
    add("a", 1);
    add("a", 2);
    events.append("account-a", "Failed", amount(3));
    add("a", 1000);
    Accounts accounts = new Accounts().with(a -> a.sql = true);
    Twofold twofold = open(accounts);

    assertThatThrownBy(twofold::run).hasMessageContaining("overdrawn");
    assertThat(select("select amount from audit order by 1")).containsExactly("1", "2");
    accounts.mended = true;
    assertThatThrownBy(twofold::run).hasMessageContainingAll("3@account-a", "constraint");
    assertThat(select("select amount from audit order by 1")).containsExactly("1", "2", "3");
  }

  @Test
  void aHandlersTablesAreRebuiltOnlyWhenAskedAndOnlyIfItCanClearThem() {
    add("a", 1);
    open(new Accounts().with(a -> a.sql = true)).run();
    Accounts changed =
        new Accounts()
            .with(a -> {
              a.sql = true;
              a.fingerprint = "v2";
              a.reset = false;
            });
    Twofold twofold = open(changed);

    assertThatThrownBy(twofold::run).hasMessageContaining("`twofold rebuild accounts`");
    assertThatThrownBy(twofold::rebuild).hasMessageContaining("@WhenReset");
    changed.reset = true;
    assertThatThrownBy(open(changed, b -> b.eventFile(Path.of("mistyped.json")))::rebuild)
        .hasMessageContaining("does not exist");
    assertThat(select("select amount from audit")).containsExactly("1");
    twofold.rebuild();
    assertThat(select("select amount from audit")).containsExactly("1");
  }

  @Test
  void aHandlerCannotEndTheTransaction() {
    add("a", 1);
    for (Consumer<Handle> end :
        List.<Consumer<Handle>>of(Handle::commit, Handle::rollback, Handle::close)) {
      Twofold twofold =
          open(
              new Accounts()
                  .with(a -> {
                    a.sql = true;
                    a.hook = (event, effects) -> end.accept(effects.sql());
                  }));
      assertThatThrownBy(twofold::run).hasMessageContaining("must not commit");
      assertThat(select("select * from audit")).isEmpty();
    }
  }

  @Test
  void instancesThatStartTogetherOnAnEmptyDatabaseAgree() throws Exception {
    List<SourceEvent> all = random(1, 2000, 50);
    all.forEach(events::append);
    ExecutorService threads = Executors.newFixedThreadPool(4);
    Callable<Long> run = () -> open(tabled()).run().get(0).read();
    long read = 0;
    for (Future<Long> each : threads.invokeAll(Collections.nCopies(4, run))) {
      read += each.get();
    }
    threads.shutdown();

    assertThat(read).isEqualTo(2000);
    assertThat(totals(open(tabled()))).isEqualTo(expectedTotals(all));
  }

  @Test
  void refusesAStoreFromANewerRelease() {
    open(new Accounts()).close();
    execute("update twofold_format set version = version + 1");
    assertThatThrownBy(() -> open(new Accounts())).hasMessageContaining("newer release");
  }

  @Test
  void aProcessKilledAtRandomMomentsEndsWithTheRowsOfAnUndisturbedRun(@TempDir Path folder)
      throws Exception {
    Random random = new Random(5);
    Path file = folder.resolve("events.jsonl");
    List<SourceEvent> all = new ArrayList<>();
    for (int kills = 0; kills < Integer.getInteger("twofold.kills", 2); ) {
      List<SourceEvent> more = random(random.nextLong(), 500, 400);
      appendLines(file, more);
      all.addAll(more);
      for (String command : List.of("run", "rebuild")) {
        kills +=
            KilledProcess.killDuring(
                    command, file, url(), command.equals("run") ? more.size() : all.size(), random)
                ? 1
                : 0;
      }
    }
    Twofold twofold = open(tabled(), b -> b.eventFile(file).projection(KilledProcess.audit()));
    List<String> expected =
        expectedTotals(all).entrySet().stream()
            .map(e -> e.getKey() + "|" + e.getValue())
            .sorted()
            .toList();
    long handled = all.stream().filter(e -> !e.eventType().equals("Ignored")).count();
    long emitted = 2 * all.stream().filter(e -> e.eventType().equals("Forwarded")).count();

    for (Runnable finish : List.<Runnable>of(twofold::run, twofold::rebuild)) {
      finish.run();
      assertThat(select("select stream_id, total from accounts").stream().sorted().toList())
          .isEqualTo(expected);
      assertThat(select("select count(*) from audit")).containsExactly(Long.toString(handled));
      assertThat(twofold.json("accounts").emitted(0, Integer.MAX_VALUE)).hasSize((int) emitted);
    }
  }
}
