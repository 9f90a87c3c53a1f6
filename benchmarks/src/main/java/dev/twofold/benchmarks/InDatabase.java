package dev.twofold.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twofold.runtime.ReadModel;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.MemoryEvents;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.postgresql.PGConnection;

/** Rebuilds from memory into a database that syncs each commit to disk. */
final class InDatabase {
  private static final int ROUNDS = 3;

  private InDatabase() {}

  static Row postgres(Bench bench) throws Exception {
    return Bench.onPostgres(url -> rebuild(bench.workload(1_000_000), url, builder -> builder))
        .against("Rebuild into PostgreSQL", Upserts.NAME)
        .atLeast(10);
  }

  static Row sqlite(Bench bench) throws Exception {
    return rebuild(bench.workload(1_000_000), bench.sqlite(), builder -> builder)
        .against("Rebuild into SQLite", Upserts.NAME)
        .atLeast(4);
  }

  static Row smallCache(Bench bench) throws Exception {
    Workload workload = new Workload(bench.scaled(500_000), bench.scaled(250_000));
    return Bench.onPostgres(
            url -> rebuild(workload, url, builder -> builder.cacheSize(bench.scaled(16 << 20))))
        .against("500,000 events, 250,000 partitions, a cache of 16 MiB, PostgreSQL", Upserts.NAME);
  }

  private static Times rebuild(
      Workload workload, String url, UnaryOperator<Twofold.Builder> settings) throws Exception {
    List<SourceEvent> events = workload.inMemory();
    MemoryEvents source = MemoryEvents.of(events);
    // It is slow enough to be warm for nearly all of one round.
    Run upserts = Upserts.time(url, sql -> Upserts.batched(events, sql));
    return Times.best(
        ROUNDS,
        () ->
            Run.rebuild(Cart.class, settings.apply(Twofold.builder().source(source).database(url))),
        () -> upserts);
  }

  static Row newRows(Bench bench) throws Exception {
    List<SourceEvent> events = bench.workload(1_000_000).inMemory();
    MemoryEvents source = MemoryEvents.of(events);
    StringBuilder rows = new StringBuilder();
    for (SourceEvent event : events) {
      Folds.Entry entry = new Folds.Entry();
      entry.on(JacksonLoop.ITEMS.readValue(event.body()));
      rows.append(event.streamId() + "/" + event.sequenceNumber() + "\t" + entry + "\n");
    }
    byte[] ready = rows.toString().getBytes(UTF_8);
    return Bench.onPostgres(url ->
            Times.best(
                ROUNDS,
                () ->
                    Run.rebuild(Folds.Entry.class, Twofold.builder().source(source).database(url)),
                () -> copy(ready, url)))
        .against("Rebuild into PostgreSQL, each event a new row", "One `COPY` of the finished rows")
        .atLeast(0.6);
  }

  private static Run copy(byte[] rows, String url) throws IOException, SQLException {
    try (Handle sql = Jdbi.open(url)) {
      sql.execute("drop table if exists entries");
      sql.execute("create table entries (id text collate \"C\" primary key, state text)");
      long start = System.nanoTime();
      sql.getConnection()
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn("copy entries from stdin", new ByteArrayInputStream(rows));
      return new Run(Run.since(start), Upserts.pairs(sql, "select id, state from entries"));
    }
  }

  static Row sqlHandlers(Bench bench) throws Exception {
    List<SourceEvent> events = bench.workload(50_000).inMemory();
    MemoryEvents source = MemoryEvents.of(events);
    return Bench.onPostgres(url ->
            Times.best(
                ROUNDS,
                () -> {
                  Twofold.Builder builder = Twofold.builder().source(source).database(url);
                  Duration time = Run.rebuild(Folds.Statements.class, builder).time();
                  return new Run(time, Jdbi.create(url).withHandle(Upserts::carts));
                },
                () -> Upserts.time(url, sql -> inOneTransaction(events, sql))))
        .against("SQL handlers, 50,000 events", "The same statements through Jdbi, one transaction")
        .atLeast(0.9);
  }

  private static void inOneTransaction(List<SourceEvent> events, Handle sql) throws IOException {
    sql.begin();
    for (SourceEvent event : events) {
      Upserts.throughJdbi(sql, event.streamId(), JacksonLoop.ITEMS.readValue(event.body()));
    }
    sql.commit();
  }

  static Row lookups(Bench bench) throws Exception {
    List<SourceEvent> events = bench.workload(20_000).inMemory();
    List<String> keys = events.stream().map(SourceEvent::streamId).toList();
    return Bench.onPostgres(
            url -> {
              Upserts.time(url, sql -> Upserts.batched(events, sql));
              Twofold.Builder builder = Twofold.builder().source(MemoryEvents.of(events));
              try (Twofold twofold = builder.database(url).projection(Cart.class).build();
                  Handle sql = Jdbi.open(url)) {
                twofold.run();
                ReadModel<Cart> carts = twofold.readModel(Cart.class);
                return Times.best(
                    ROUNDS,
                    () -> find(keys, key -> carts.find(key).orElseThrow()),
                    () -> find(keys, key -> select(sql, key)));
              }
            })
        .against("20,000 lookups in PostgreSQL", "A `select` by key through Jdbi");
  }

  private static Run find(List<String> keys, Function<String, Cart> lookup) {
    Map<String, Cart> found = new HashMap<>();
    long start = System.nanoTime();
    keys.forEach(key -> found.put(key, lookup.apply(key)));
    return Run.of(Run.since(start), found);
  }

  private static Cart select(Handle sql, String key) {
    return sql.select("select items, total_cents, last_sku from carts where cart = ?", key)
        .map((row, context) -> {
          Cart cart = new Cart();
          cart.items = row.getInt(1);
          cart.totalCents = row.getLong(2);
          cart.lastSku = row.getString(3);
          return cart;
        })
        .one();
  }
}
