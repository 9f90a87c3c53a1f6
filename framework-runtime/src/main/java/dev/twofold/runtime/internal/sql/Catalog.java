package dev.twofold.runtime.internal.sql;

import dev.twofold.runtime.internal.store.Blueprint;
import dev.twofold.runtime.internal.store.ConflictException;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.Ledger;
import dev.twofold.runtime.model.Role;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The table that says what the store holds: its generations. */
final class Catalog {
  /** Read with every generation, since a newer release may take over while this one runs. */
  private static final String FORMAT = "(select version from twofold_format)";

  private Catalog() {}

  static void install(Handle sql) {
    sql.execute(
        """
        create table twofold_generations (
          id bigint primary key, projection text not null, role text not null,
          revision bigint not null, blueprint text not null, ledger text not null)
        """);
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
    return sql.select(
            "select id, blueprint, role, revision, ledger, "
                + FORMAT
                + " from twofold_generations where projection = ? order by id",
            projection)
        .map((row, _) -> {
          Installation.requireKnownFormat(row.getInt(6));
          return new Generation(
              row.getLong(1),
              StoredJson.read(row.getString(2), Blueprint.class),
              Role.valueOf(row.getString(3)),
              row.getLong(4),
              StoredJson.read(row.getString(5), Ledger.class));
        })
        .list();
  }

  static Optional<Generation> liveWithoutLedger(Handle sql, String projection) {
    return sql.select(
            "select id, blueprint, revision, "
                + FORMAT
                + " from twofold_generations where projection = ? and role = 'LIVE'",
            projection)
        .map((row, _) -> {
          Installation.requireKnownFormat(row.getInt(4));
          return new Generation(
              row.getLong(1),
              StoredJson.read(row.getString(2), Blueprint.class),
              Role.LIVE,
              row.getLong(3),
              Ledger.EMPTY);
        })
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
        .map((row, _) ->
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

  /** As {@link #update}, in one statement with some rows. It declines if workers have claims. */
  static boolean updateWithRows(
      Connection connection,
      Dialect dialect,
      Generation seen,
      Generation next,
      StateTable table,
      List<@Nullable String[]> rows)
      throws SQLException {
    return dialect.writeAfter(
        connection,
        new Dialect.Update(
            "update twofold_generations set revision = ?, ledger = ? where id = ? and revision = ?"
                + " and not exists (select 1 from twofold_claims where generation = ?)",
            List.of(
                next.revision(),
                StoredJson.write(next.ledger()),
                seen.id(),
                seen.revision(),
                seen.id())),
        table,
        rows);
  }

  /** Returns a condition that holds while readers of this release should see a generation. */
  static String isLive(Generation generation) {
    return "exists (select 1 from twofold_generations where role = 'LIVE' and id = "
        + generation.id()
        + ") and "
        + FORMAT
        + " = "
        + Installation.FORMAT;
  }

  static void remove(Handle sql, Generation generation) {
    sql.execute("delete from twofold_generations where id = ?", generation.id());
  }
}
