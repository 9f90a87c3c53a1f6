package dev.twofold.benchmarks;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.twofold.runtime.model.SourceEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** What a careful programmer would write without a framework. */
final class Baselines {
  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final ObjectReader BODIES = MAPPER.readerFor(ItemAdded.class);
  private static final int UPSERTS_PER_TRANSACTION = 1000;

  record Line(String streamId, String eventType, ItemAdded data) {}

  private Baselines() {}

  static Run objectReaderLoop(List<SourceEvent> events) throws IOException {
    long start = System.nanoTime();
    Map<String, Cart> carts = new HashMap<>();
    for (SourceEvent event : events) {
      if (isHandled(event.streamId(), event.eventType())) {
        carts
            .computeIfAbsent(event.streamId(), stream -> new Cart())
            .on(BODIES.readValue(event.body()));
      }
    }
    return Run.of(Run.since(start), carts);
  }

  static Run mappingIterator(Path file) throws IOException {
    long start = System.nanoTime();
    Map<String, Cart> carts = new HashMap<>();
    try (MappingIterator<Line> lines = MAPPER.readerFor(Line.class).readValues(file.toFile())) {
      while (lines.hasNextValue()) {
        Line line = lines.nextValue();
        if (isHandled(line.streamId(), line.eventType())) {
          carts.computeIfAbsent(line.streamId(), stream -> new Cart()).on(line.data());
        }
      }
    }
    return Run.of(Run.since(start), carts);
  }

  static long totalCents(Path file) throws IOException {
    Cart all = new Cart();
    try (MappingIterator<Line> lines = MAPPER.readerFor(Line.class).readValues(file.toFile())) {
      lines.forEachRemaining(line -> all.on(line.data()));
    }
    return all.totalCents;
  }

  /** Fills the baseline's table. */
  interface Filling {
    void fill(Connection connection) throws IOException, SQLException;
  }

  static Run batchedUpserts(List<SourceEvent> events, String url) throws IOException, SQLException {
    return batchedUpserts(url, connection -> upsertAll(events, connection));
  }

  static Run batchedUpserts(String url, Filling filling) throws IOException, SQLException {
    try (Handle sql = Jdbi.open(url)) {
      sql.execute("drop table if exists baseline");
      sql.execute(
          "create table baseline (cart text primary key, items integer, total_cents bigint, last_sku text)");
      long start = System.nanoTime();
      filling.fill(sql.getConnection());
      Duration time = Run.since(start);
      return new Run(
          time,
          sql.createQuery(
                  "select cart, items || ' ' || total_cents || ' ' || last_sku from baseline")
              .map((row, context) -> Map.entry(row.getString(1), row.getString(2)))
              .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }
  }

  static void upsertAll(List<SourceEvent> events, Connection connection)
      throws IOException, SQLException {
    connection.setAutoCommit(false);
    try (PreparedStatement upsert =
        connection.prepareStatement(
            """
        insert into baseline values (?, ?, ?, ?) on conflict (cart) do update set
          items = baseline.items + excluded.items,
          total_cents = baseline.total_cents + excluded.total_cents,
          last_sku = excluded.last_sku
        """)) {
      for (int from = 0; from < events.size(); from += UPSERTS_PER_TRANSACTION) {
        for (SourceEvent event :
            events.subList(from, Math.min(events.size(), from + UPSERTS_PER_TRANSACTION))) {
          ItemAdded item = BODIES.readValue(event.body());
          upsert.setString(1, event.streamId());
          upsert.setInt(2, item.quantity());
          upsert.setLong(3, item.quantity() * item.priceCents());
          upsert.setString(4, item.sku());
          upsert.addBatch();
        }
        upsert.executeBatch();
        connection.commit();
      }
    }
    connection.setAutoCommit(true);
  }

  private static boolean isHandled(String stream, String type) {
    return type.equals("ItemAdded") && stream.startsWith("cart-");
  }
}
