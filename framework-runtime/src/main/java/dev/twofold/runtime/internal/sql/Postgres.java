package dev.twofold.runtime.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twofold.runtime.internal.store.Stalls;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.spi.ColumnType;
import dev.twofold.runtime.spi.TableSchema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** PostgreSQL. New rows go in by {@code COPY}, and changed ones by one statement over arrays. */
final class Postgres implements Dialect {
  private static final int WORTH_A_COPY = 100;

  private final AdvisoryLocks leases;

  Postgres(AdvisoryLocks leases) {
    this.leases = leases;
  }

  @Override
  public void lockSetup(Handle sql) {
    sql.execute("select pg_advisory_xact_lock(hashtext('twofold setup'))");
  }

  @Override
  public void yieldToReaders(Handle sql) {
    // Shorter than the default wait before a deadlock check, which could choose a reader to end.
    sql.execute("set local lock_timeout = '500ms'");
  }

  @Override
  public String location(Handle sql) {
    return sql.createQuery(
            "select oid || ' ' || cast(cast('twofold_format' as regclass) as oid) from pg_database where datname = current_database()")
        .mapTo(String.class)
        .one();
  }

  @Override
  public boolean writesInParallel() {
    return true;
  }

  @Override
  public void distrustOthers(Handle sql) {
    sql.execute(
        "set local lock_timeout = '3s'; set local idle_in_transaction_session_timeout = '10s'");
  }

  @Override
  public void label(Handle sql, String claim) {
    sql.select(
            "select set_config('application_name', ?, true), set_config('lock_timeout', '3s', true)",
            claim)
        .mapTo(String.class)
        .one();
  }

  @Override
  public void evict(Handle sql, String claim) {
    // No timeout ends a session that is frozen in the middle of a statement or a COPY.
    sql.select(
            "select pg_terminate_backend(pid) from pg_stat_activity where application_name = ? and usename = session_user and xact_start < now() - interval '2 seconds'",
            claim)
        .mapTo(Boolean.class)
        .list();
  }

  @Override
  public Store.@Nullable Lease tryJoin(long generation) {
    return leases.tryLease(generation, "_shared");
  }

  @Override
  public void analyze(Handle sql, String table) {
    sql.execute("analyze " + table);
  }

  @Override
  public String type(ColumnType type) {
    return type.postgres();
  }

  @Override
  public String fit(String text, TableSchema.Column column) {
    return PostgresValues.fit(text, column);
  }

  @Override
  public void requireIndexable(
      @Nullable String[] row, int[] indexed, List<TableSchema.Column> columns) {
    PostgresValues.requireIndexable(row, indexed, columns);
  }

  /** A B-tree cannot hold a long value, and a hash index, which can, has only one column. */
  @Override
  public void admitKey(Handle sql, StateTable table, @Nullable String[] row, int[] keys)
      throws SQLException {
    String index = table.keyIndex();
    if (PostgresValues.isIndexable(row, keys) || isHashed(sql, index)) {
      return;
    }
    int longest =
        IntStream.of(keys)
            .boxed()
            .max(Comparator.comparingInt(key -> Objects.toString(row[key], "").length()))
            .orElseThrow();
    yieldToReaders(sql);
    Dialect.execute(sql, "drop index if exists " + index);
    Dialect.execute(
        sql,
        "create index %s on %s using hash (%s)"
            .formatted(index, table.name(), Dialect.quote(table.columns().get(longest).name())));
  }

  private static boolean isHashed(Handle sql, String index) {
    return sql.select(
            "select exists (select from pg_class c join pg_am m on m.oid = c.relam where c.oid = to_regclass(?) and amname = 'hash')",
            index)
        .mapTo(Boolean.class)
        .one();
  }

  @Override
  public String keyType() {
    return "text collate \"C\"";
  }

  @Override
  public String bytesType() {
    return "bytea";
  }

  @Override
  public String stateTableOptions() {
    return "";
  }

  @Override
  public String isAnyOf(String column) {
    // Hidden in a subquery, this stays an index lookup even while the table's statistics say that
    // it is tiny.
    return column + " = any (array(select unnest(cast(? as text[]))))";
  }

  @Override
  public Object keyList(Connection connection, List<String> keys) throws SQLException {
    return connection.createArrayOf("text", keys.toArray(String[]::new));
  }

  @Override
  public void write(
      Connection connection, StateTable table, List<@Nullable String[]> rows, boolean fresh)
      throws SQLException {
    if (fresh && rows.size() >= WORTH_A_COPY) {
      copy(connection, table.name(), rows);
    } else {
      upsert(connection, table.upsert(unnested(table), fresh), List.of(), rows);
    }
  }

  @Override
  public boolean writeAfter(
      Connection connection, Update update, StateTable table, List<@Nullable String[]> rows)
      throws SQLException {
    String statement =
        "with updated as ("
            + update.text()
            + " returning 1) "
            + table.upsert(unnested(table) + " from updated", false);
    return upsert(connection, statement, update.arguments(), rows) > 0;
  }

  private static String unnested(StateTable table) {
    return table.columns().stream()
        .map(column -> "cast(unnest(cast(? as text[])) as " + column.type().postgres() + ")")
        .collect(Collectors.joining(", ", "select ", ""));
  }

  private static int upsert(
      Connection connection,
      String statement,
      List<Object> arguments,
      List<@Nullable String[]> rows)
      throws SQLException {
    try (PreparedStatement upsert = connection.prepareStatement(statement)) {
      int parameter = 1;
      for (Object argument : arguments) {
        upsert.setObject(parameter++, argument);
      }
      for (int column = 0; column < rows.getFirst().length; column++) {
        @Nullable String[] cells = new String[rows.size()];
        for (int row = 0; row < cells.length; row++) {
          cells[row] = rows.get(row)[column];
        }
        upsert.setArray(parameter++, connection.createArrayOf("text", cells));
      }
      return upsert.executeUpdate();
    }
  }

  @Override
  public void append(Connection connection, String table, List<@Nullable String[]> rows)
      throws SQLException {
    if (rows.size() >= WORTH_A_COPY) {
      copy(connection, table, rows);
    } else {
      Dialect.super.append(connection, table, rows);
    }
  }

  private static void copy(Connection connection, String table, List<@Nullable String[]> rows)
      throws SQLException {
    StringBuilder text = new StringBuilder();
    for (@Nullable String[] row : rows) {
      for (int i = 0; i < row.length; i++) {
        String cell = row[i];
        text.append(
            cell == null
                ? "\\N"
                : cell.replace("\\", "\\\\")
                    .replace("\t", "\\t")
                    .replace("\n", "\\n")
                    .replace("\r", "\\r"));
        text.append(i == row.length - 1 ? '\n' : '\t');
      }
    }
    try {
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn(
              "copy " + table + " from stdin",
              new ByteArrayInputStream(text.toString().getBytes(UTF_8)));
    } catch (IOException e) {
      throw new SQLException(e.getMessage(), "08006", e);
    }
  }

  @Override
  public Optional<String> definitionOf(Handle sql, String name) {
    return sql.createQuery(
            "select coalesce(pg_get_viewdef(oid), '') from pg_class where oid = to_regclass(?)")
        .bind(0, Dialect.quote(name))
        .mapTo(String.class)
        .findFirst();
  }

  @Override
  public void replaceView(Handle sql, String name, String query) throws SQLException {
    PostgresViews.replace(sql, Dialect.quote(name), query);
  }

  @Override
  public Store.@Nullable Lease tryLease(long generation) {
    return leases.tryLease(generation, "");
  }

  @Override
  public Stalls stalls(Database database) {
    return new StallTable(database);
  }

  @Override
  public void install(Handle sql) {
    StallTable.install(sql);
  }

  @Override
  public void close() {
    leases.close();
  }
}
