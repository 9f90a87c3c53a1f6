package dev.twofold.runtime.internal.sql;

import dev.twofold.runtime.internal.store.Stalls;
import dev.twofold.runtime.internal.store.StoredText;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** Notes in a PostgreSQL table that no batch locks, timed by the server's clock. */
record StallTable(Database database) implements Stalls {
  static void install(Handle sql) {
    sql.execute(
        "create table if not exists twofold_stalls (projection text primary key, note text not null, posted timestamptz not null)");
  }

  @Override
  public void post(String projection, String note) {
    database.write(sql ->
        sql.execute(
            "insert into twofold_stalls values (?, ?, now()) on conflict (projection) do update set note = excluded.note, posted = excluded.posted",
            projection,
            StoredText.escape(note)));
  }

  @Override
  public void withdraw(String projection) {
    database.write(
        sql -> sql.execute("delete from twofold_stalls where projection = ?", projection));
  }

  @Override
  public Optional<String> read(String projection) {
    return database.read(sql ->
        sql.select(
                "select note from twofold_stalls where projection = ? and posted > now() - ? * interval '1 second'",
                projection,
                LIFETIME.toSeconds())
            .mapTo(String.class)
            .findOne()
            .map(StoredText::unescape));
  }
}
