package dev.twofold.runtime.internal.sql;

import dev.twofold.runtime.internal.store.Changes;
import dev.twofold.runtime.internal.store.Cursor;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.StoredText;
import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.model.Position;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The table of emitted events, in the order of their emission, and how far they were sent. */
public final class Outbox {
  private final Database database;

  Outbox(Database database) {
    this.database = database;
  }

  static void install(Handle sql) {
    sql.execute(
        """
        create table if not exists twofold_outbox (
          generation bigint not null, number bigint not null,
          cause_commit bigint not null, cause_prepare bigint not null,
          stream_id text not null, event_type text not null, data text not null, metadata text,
          primary key (generation, number))
        """);
    sql.execute(
        "create table if not exists twofold_relays (projection text primary key, reached text not null)");
  }

  static void add(Handle sql, Dialect dialect, Generation before, List<Changes.Outgoing> events)
      throws SQLException {
    String generation = Long.toString(before.id());
    long number = before.ledger().emitted();
    List<@Nullable String[]> rows = new ArrayList<>();
    for (int i = 0, length = 0; i < events.size(); i++) {
      Position cause = events.get(i).cause();
      EmittedEvent event = events.get(i).event();
      rows.add(
          new @Nullable String[] {
            generation,
            Long.toString(number + i),
            Long.toString(cause.commit()),
            Long.toString(cause.prepare()),
            StoredText.escape(event.streamId()),
            StoredText.escape(event.eventType()),
            StoredText.escape(event.data()),
            event.metadata()
          });
      length += event.data().length();
      if (rows.size() == StateTable.ROWS_PER_STATEMENT
          || length > StateTable.BYTES_PER_STATEMENT
          || i == events.size() - 1) {
        dialect.append(sql.getConnection(), "twofold_outbox", rows);
        rows.clear();
        length = 0;
      }
    }
  }

  static List<EmittedEvent> page(Handle sql, Generation generation, long from, int limit) {
    return rows(sql, generation, from, limit).stream().map(Changes.Outgoing::event).toList();
  }

  private static List<Changes.Outgoing> rows(
      Handle sql, Generation generation, long from, int limit) {
    return sql.select(
            "select cause_commit, cause_prepare, stream_id, event_type, data, metadata from twofold_outbox where generation = ? and number >= ? order by number limit ?",
            generation.id(),
            from,
            limit)
        .map((row, _) ->
            new Changes.Outgoing(
                new Position(row.getLong(1), row.getLong(2)),
                new EmittedEvent(
                    StoredText.unescape(row.getString(3)),
                    StoredText.unescape(row.getString(4)),
                    StoredText.unescape(row.getString(5)),
                    row.getString(6))))
        .list();
  }

  /** Returns a generation's events in order, from a number that counts from 0. */
  public List<Changes.Outgoing> read(Generation generation, long from, int limit) {
    return database.read(sql -> rows(sql, generation, from, limit));
  }

  /** Returns the positions of the events that a generation has parked. */
  public Set<Position> parkedCauses(Generation generation) {
    return database.read(sql -> ParkedEvents.positions(sql, generation));
  }

  /** Returns how far a projection's events have been sent, or null if none has. */
  public @Nullable Cursor cursor(String projection) {
    return database
        .read(sql ->
            sql.select("select reached from twofold_relays where projection = ?", projection)
                .mapTo(String.class)
                .findOne())
        .map(json -> StoredJson.read(json, Cursor.class))
        .orElse(null);
  }

  /** Moves a cursor, unless another process has moved it since it was seen. */
  public void move(String projection, @Nullable Cursor seen, Cursor next) {
    database.write(sql ->
        seen == null
            ? sql.execute(
                "insert into twofold_relays values (?, ?) on conflict do nothing",
                projection,
                StoredJson.write(next))
            : sql.execute(
                "update twofold_relays set reached = ? where projection = ? and reached = ?",
                StoredJson.write(next),
                projection,
                StoredJson.write(seen)));
  }

  static void drop(Handle sql, Generation generation) {
    sql.execute("delete from twofold_outbox where generation = ?", generation.id());
  }
}
