package dev.twofold.runtime.internal.sql;

import dev.twofold.runtime.internal.store.Changes;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.StoredText;
import dev.twofold.runtime.model.EmittedEvent;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** The table of emitted events, in the order of their emission. */
final class Outbox {
  private Outbox() {}

  static void install(Handle sql) {
    sql.execute(
        """
        create table if not exists twofold_outbox (
          generation bigint not null, number bigint not null,
          cause_commit bigint not null, cause_prepare bigint not null,
          stream_id text not null, event_type text not null, data text not null, metadata text,
          primary key (generation, number))
        """);
  }

  static void add(Handle sql, Generation before, List<Changes.Outgoing> events)
      throws SQLException {
    if (events.isEmpty()) {
      return;
    }
    try (PreparedStatement insert =
        sql.getConnection()
            .prepareStatement("insert into twofold_outbox values (?, ?, ?, ?, ?, ?, ?, ?)")) {
      long number = before.ledger().emitted();
      for (Changes.Outgoing outgoing : events) {
        EmittedEvent event = outgoing.event();
        insert.setLong(1, before.id());
        insert.setLong(2, number++);
        insert.setLong(3, outgoing.cause().commit());
        insert.setLong(4, outgoing.cause().prepare());
        insert.setString(5, StoredText.escape(event.streamId()));
        insert.setString(6, StoredText.escape(event.eventType()));
        insert.setString(7, StoredText.escape(event.data()));
        insert.setString(8, event.metadata());
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }

  static List<EmittedEvent> page(Handle sql, Generation generation, long from, int limit) {
    return sql.select(
            "select stream_id, event_type, data, metadata from twofold_outbox where generation = ? and number >= ? order by number limit ?",
            generation.id(),
            from,
            limit)
        .map(
            (row, context) ->
                new EmittedEvent(
                    StoredText.unescape(row.getString(1)),
                    StoredText.unescape(row.getString(2)),
                    StoredText.unescape(row.getString(3)),
                    row.getString(4)))
        .list();
  }

  static void drop(Handle sql, Generation generation) {
    sql.execute("delete from twofold_outbox where generation = ?", generation.id());
  }
}
