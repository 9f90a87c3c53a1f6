package dev.twofold.runtime.internal.sql;

import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.StoredText;
import dev.twofold.runtime.model.ParkedEvent;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.SourceEvent;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** The table of parked events. Each is kept whole, since its source may be scavenged meanwhile. */
final class ParkedEvents {
  private ParkedEvents() {}

  static void install(Handle sql, Dialect dialect) {
    sql.execute(
        """
        create table if not exists twofold_parked (
          generation bigint not null, number bigint not null, partition_key text not null,
          position_commit bigint not null, position_prepare bigint not null,
          stream_id text not null, event_type text not null, sequence_number bigint not null,
          event_id text not null, created text not null, body %1$s, metadata %1$s, cause text,
          primary key (generation, number))
        """
            .formatted(dialect.bytesType()));
  }

  static void add(Handle sql, Generation generation, List<ParkedEvent> events) {
    if (events.isEmpty()) {
      return;
    }
    try (PreparedBatch insert =
        sql.prepareBatch(
            "insert into twofold_parked values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")) {
      for (ParkedEvent parked : events) {
        SourceEvent event = parked.event();
        insert
            .bind(0, generation.id())
            .bind(1, parked.number())
            .bind(2, StoredText.escape(parked.partition()))
            .bind(3, parked.position().commit())
            .bind(4, parked.position().prepare())
            .bind(5, StoredText.escape(event.streamId()))
            .bind(6, StoredText.escape(event.eventType()))
            .bind(7, event.sequenceNumber())
            .bind(8, event.eventId().toString())
            .bind(9, event.created().toString())
            .bind(10, event.body())
            .bind(11, event.metadata())
            .bind(12, parked.cause() == null ? null : StoredText.escape(parked.cause()))
            .add();
      }
      insert.execute();
    }
  }

  static void remove(Handle sql, Generation generation, List<Long> numbers) {
    numbers.forEach(number ->
        sql.execute(
            "delete from twofold_parked where generation = ? and number = ?",
            generation.id(),
            number));
  }

  static List<ParkedEvent> page(
      Handle sql, Generation generation, @Nullable String partition, long from, int limit) {
    return sql.createQuery(
            "select * from twofold_parked where generation = :generation and number >= :from and partition_key = coalesce(:partition, partition_key) order by number limit :limit")
        .bind("generation", generation.id())
        .bind("from", from)
        .bind("partition", partition == null ? null : StoredText.escape(partition))
        .bind("limit", limit)
        .map((row, _) -> parked(row))
        .list();
  }

  private static ParkedEvent parked(ResultSet row) throws SQLException {
    SourceEvent event =
        new SourceEvent(
            StoredText.unescape(row.getString("stream_id")),
            StoredText.unescape(row.getString("event_type")),
            row.getLong("sequence_number"),
            UUID.fromString(row.getString("event_id")),
            Instant.parse(row.getString("created")),
            row.getBytes("body"),
            row.getBytes("metadata"));
    String cause = row.getString("cause");
    return new ParkedEvent(
        row.getLong("number"),
        StoredText.unescape(row.getString("partition_key")),
        new Position(row.getLong("position_commit"), row.getLong("position_prepare")),
        event,
        cause == null ? null : StoredText.unescape(cause));
  }

  static Map<String, Long> partitions(Handle sql, Generation generation) {
    return sql.select(
            "select partition_key, count(*) from twofold_parked where generation = ? group by partition_key",
            generation.id())
        .map((row, _) -> Map.entry(StoredText.unescape(row.getString(1)), row.getLong(2)))
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  static void drop(Handle sql, Generation generation) {
    sql.execute("delete from twofold_parked where generation = ?", generation.id());
  }

  static Set<Position> positions(Handle sql, Generation generation) {
    return sql.select(
            "select position_commit, position_prepare from twofold_parked where generation = ?",
            generation.id())
        .map((row, _) -> new Position(row.getLong(1), row.getLong(2)))
        .set();
  }
}
