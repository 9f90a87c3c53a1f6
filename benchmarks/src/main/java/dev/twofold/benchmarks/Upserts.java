package dev.twofold.benchmarks;

import com.google.common.collect.Lists;
import dev.twofold.runtime.model.SourceEvent;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** The table of carts that a programmer would keep without a framework. */
final class Upserts {
  static final String NAME = "JDBC-batched upserts, 1,000 to a transaction";
  private static final int PER_TRANSACTION = 1000;
  static final String STATEMENT =
      """
      insert into carts values (?, ?, ?, ?) on conflict (cart) do update set
        items = carts.items + excluded.items,
        total_cents = carts.total_cents + excluded.total_cents,
        last_sku = excluded.last_sku
      """;

  /** Fills the table. */
  @FunctionalInterface
  interface Filling {
    void fill(Handle sql) throws IOException, SQLException;
  }

  private Upserts() {}

  static void createTable(Handle sql) {
    sql.execute("drop table if exists carts");
    sql.execute(
        "create table carts (cart text primary key, items integer, total_cents bigint, last_sku text)");
  }

  static Run time(String url, Filling filling) throws IOException, SQLException {
    try (Handle sql = Jdbi.open(url)) {
      createTable(sql);
      long start = System.nanoTime();
      filling.fill(sql);
      return new Run(Run.since(start), carts(sql));
    }
  }

  static Map<String, String> carts(Handle sql) {
    return pairs(sql, "select cart, items || ' ' || total_cents || ' ' || last_sku from carts");
  }

  static Map<String, String> pairs(Handle sql, String query) {
    return sql.createQuery(query)
        .map((row, context) -> Map.entry(row.getString(1), row.getString(2)))
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  static void batched(List<SourceEvent> events, Handle sql) throws IOException, SQLException {
    Connection connection = sql.getConnection();
    connection.setAutoCommit(false);
    try (PreparedStatement upsert = connection.prepareStatement(STATEMENT)) {
      for (List<SourceEvent> some : Lists.partition(events, PER_TRANSACTION)) {
        for (SourceEvent event : some) {
          bind(upsert, event.streamId(), event.body());
          upsert.addBatch();
        }
        upsert.executeBatch();
        connection.commit();
      }
    }
    connection.setAutoCommit(true);
  }

  static void bind(PreparedStatement upsert, String cart, byte[] body)
      throws IOException, SQLException {
    ItemAdded item = JacksonLoop.ITEMS.readValue(body);
    upsert.setString(1, cart);
    upsert.setInt(2, item.quantity());
    upsert.setLong(3, item.quantity() * item.priceCents());
    upsert.setString(4, item.sku());
  }

  static void throughJdbi(Handle sql, String cart, ItemAdded item) {
    sql.execute(STATEMENT, cart, item.quantity(), item.quantity() * item.priceCents(), item.sku());
  }
}
