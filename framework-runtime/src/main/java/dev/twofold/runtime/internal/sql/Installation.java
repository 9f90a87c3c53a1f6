package dev.twofold.runtime.internal.sql;

import dev.twofold.runtime.model.TwofoldException;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Sets up an empty database, and refuses one that is of a newer format or has lost a table. */
final class Installation {
  /** Goes up when a release stores something that earlier ones would misread. */
  static final int FORMAT = 1;

  private static final List<String> TABLES =
      List.of(
          "twofold_generations",
          "twofold_outbox",
          "twofold_relays",
          "twofold_parked",
          "twofold_claims",
          "twofold_origins");

  private Installation() {}

  static void ensure(Database database) {
    Dialect dialect = database.dialect;
    // Looking first lets a role that may only read open the store.
    if (!database.read(sql -> exists(sql, dialect, "twofold_format"))) {
      database.write(sql -> {
        dialect.lockSetup(sql);
        if (!exists(sql, dialect, "twofold_format")) {
          create(sql, dialect);
        }
        return sql;
      });
    }
    database.read(sql -> {
      requireKnownFormat(
          sql.createQuery("select version from twofold_format").mapTo(Integer.class).one());
      for (String table : TABLES) {
        if (!exists(sql, dialect, table)) {
          throw lost(table, null);
        }
      }
      return sql;
    });
  }

  private static void create(Handle sql, Dialect dialect) {
    if (TABLES.stream().anyMatch(table -> exists(sql, dialect, table))) {
      throw lost("twofold_format", null);
    }
    sql.execute(
        "create table twofold_format (version integer not null, last_generation bigint not null, store_id text not null)");
    sql.execute(
        "insert into twofold_format values (?, 0, ?)", FORMAT, UUID.randomUUID().toString());
    Catalog.install(sql);
    Outbox.install(sql);
    ParkedEvents.install(sql, dialect);
    ClaimTable.install(sql);
    Origins.install(sql, dialect);
    dialect.install(sql);
  }

  private static boolean exists(Handle sql, Dialect dialect, String table) {
    return dialect.definitionOf(sql, table).isPresent();
  }

  static void requireKnownFormat(int stored) {
    if (stored != FORMAT) {
      throw new TwofoldException(
          "The database was written by a newer release of Twofold: its format is "
              + stored
              + ", and this release reads "
              + FORMAT
              + ". Upgrade Twofold.");
    }
  }

  /** An empty table in its place would repeat or lose events in silence. */
  static TwofoldException lost(String table, @Nullable Throwable cause) {
    return new TwofoldException(
        "The table "
            + table
            + " is gone, without which Twofold cannot tell what has been applied and sent. Restore the whole database. Or, to start again from the events, drop the other twofold_ tables and the views on them, and clear the tables that handlers write.",
        cause);
  }
}
