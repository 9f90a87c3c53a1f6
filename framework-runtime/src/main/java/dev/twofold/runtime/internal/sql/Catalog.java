package dev.twofold.runtime.internal.sql;

import dev.twofold.runtime.internal.store.Blueprint;
import dev.twofold.runtime.internal.store.ConflictException;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.Ledger;
import dev.twofold.runtime.model.Role;
import dev.twofold.runtime.model.TwofoldException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** The tables that say what the store holds: its format, and its generations. */
final class Catalog {
  /** Goes up when a release stores something that earlier ones would misread. */
  private static final int FORMAT = 1;

  private Catalog() {}

  static void install(Database database) {
    Dialect dialect = database.dialect;
    // Looking first lets a role that may only read open the store.
    if (database.read(sql -> dialect.definitionOf(sql, "twofold_format")).isEmpty()) {
      database.write(
          sql -> {
            dialect.lockSetup(sql);
            sql.execute(
                "create table if not exists twofold_format (version integer not null, last_generation bigint not null, store_id text not null)");
            sql.execute(
                "insert into twofold_format select ?, 0, ? where not exists (select 1 from twofold_format)",
                FORMAT,
                UUID.randomUUID().toString());
            sql.execute(
                """
            create table if not exists twofold_generations (
              id bigint primary key, projection text not null, role text not null,
              revision bigint not null, blueprint text not null, ledger text not null)
            """);
            Outbox.install(sql);
            ParkedEvents.install(sql, dialect);
            ClaimTable.install(sql);
            Origins.install(sql, dialect);
            dialect.install(sql);
            return sql;
          });
    }
    int stored =
        database.read(
            sql ->
                sql.createQuery("select version from twofold_format").mapTo(Integer.class).one());
    if (stored != FORMAT) {
      throw new TwofoldException(
          "The database was written by a newer release of Twofold: its format is "
              + stored
              + ", and this release reads "
              + FORMAT
              + ". Upgrade Twofold.");
    }
  }

  static List<String> projections(Handle sql) {
    return sql
        .createQuery("select distinct projection from twofold_generations")
        .mapTo(String.class)
        .list()
        .stream()
        .sorted()
        .toList();
  }

  static List<Generation> generations(Handle sql, String projection) {
    return sql.createQuery(
            "select id, blueprint, role, revision, ledger from twofold_generations where projection = ? order by id")
        .bind(0, projection)
        .map(
            (row, context) ->
                new Generation(
                    row.getLong(1),
                    StoredJson.read(row.getString(2), Blueprint.class),
                    Role.valueOf(row.getString(3)),
                    row.getLong(4),
                    StoredJson.read(row.getString(5), Ledger.class)))
        .list();
  }

  static Optional<Generation> liveWithoutLedger(Handle sql, String projection) {
    return sql.select(
            "select id, blueprint, revision from twofold_generations where projection = ? and role = 'LIVE'",
            projection)
        .map(
            (row, context) ->
                new Generation(
                    row.getLong(1),
                    StoredJson.read(row.getString(2), Blueprint.class),
                    Role.LIVE,
                    row.getLong(3),
                    Ledger.EMPTY))
        .findOne();
  }

  static boolean isUnchanged(Handle sql, Generation generation) {
    return sql.select(
            "select 1 from twofold_generations where id = ? and revision = ?",
            generation.id(),
            generation.revision())
        .mapTo(Integer.class)
        .findOne()
        .isPresent();
  }

  /** Keeps others from adding, dropping or switching generations until the commit. */
  static void lockRoles(Handle sql) {
    sql.execute("update twofold_format set version = version");
  }

  /** Returns a projection's generations, which nobody else can change until the commit. */
  static List<Generation> lock(Handle sql, String projection) {
    lockRoles(sql);
    generations(sql, projection).forEach(generation -> ClaimTable.hold(sql, generation));
    sql.execute(
        "update twofold_generations set revision = revision where projection = ?", projection);
    return generations(sql, projection);
  }

  /** Returns a generation as it now is, which nobody else can change until the commit. */
  static Generation lock(Handle sql, Generation seen) {
    return sql.select(
            "update twofold_generations set revision = revision where id = ? and role = ? returning revision, ledger",
            seen.id(),
            seen.role().name())
        .map(
            (row, context) ->
                new Generation(
                    seen.id(),
                    seen.blueprint(),
                    seen.role(),
                    row.getLong(1),
                    StoredJson.read(row.getString(2), Ledger.class)))
        .findOne()
        .orElseThrow(ConflictException::new);
  }

  static Generation add(Handle sql, Blueprint blueprint, Role role) {
    sql.execute("update twofold_format set last_generation = last_generation + 1");
    long id = sql.createQuery("select last_generation from twofold_format").mapTo(Long.class).one();
    sql.execute(
        "insert into twofold_generations values (?, ?, ?, 0, ?, ?)",
        id,
        blueprint.projection(),
        role.name(),
        StoredJson.write(blueprint),
        StoredJson.write(Ledger.EMPTY));
    return new Generation(id, blueprint, role, 0, Ledger.EMPTY);
  }

  /** Replaces a generation's row, if it is still as it was seen, and holds it until the commit. */
  static Generation update(Handle sql, Generation seen, Generation next) {
    if (next.revision() != seen.revision()) {
      ClaimTable.revoke(sql, seen);
    }
    return updateClaimed(sql, seen, next);
  }

  /** As {@link #update}, but workers keep their claims. */
  static Generation updateClaimed(Handle sql, Generation seen, Generation next) {
    int updated =
        sql.execute(
            "update twofold_generations set role = ?, revision = ?, ledger = ? where id = ? and revision = ?",
            next.role().name(),
            next.revision(),
            StoredJson.write(next.ledger()),
            seen.id(),
            seen.revision());
    if (updated != 1) {
      throw new ConflictException();
    }
    return next;
  }

  static void remove(Handle sql, Generation generation) {
    sql.execute("delete from twofold_generations where id = ?", generation.id());
  }
}
