package dev.twofold.runtime.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.StateRow;
import dev.twofold.runtime.internal.store.StoredText;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.spi.ColumnType;
import dev.twofold.runtime.spi.TableSchema;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/**
 * A generation's own table: each partition's key, state and result, then any declared columns. The
 * state is reloaded from its JSON, so no column type's precision can change a later answer.
 */
final class StateTable {
  static final List<TableSchema.Column> OWN_COLUMNS =
      List.of(
          new TableSchema.Column("twofold_partition", "", ColumnType.TEXT),
          new TableSchema.Column("twofold_state", "", ColumnType.TEXT),
          new TableSchema.Column("twofold_result", "", ColumnType.TEXT),
          new TableSchema.Column("twofold_origin", "", ColumnType.INTEGER),
          new TableSchema.Column("twofold_long_key", "", ColumnType.TEXT));

  static final int LONG_KEY = 4;
  static final int ROWS_PER_STATEMENT = 10_000;
  static final int BYTES_PER_STATEMENT = 4 << 20;

  private final Dialect dialect;
  private final String name;
  private final @Nullable TableSchema schema;
  private final List<TableSchema.Column> columns = new ArrayList<>(OWN_COLUMNS);

  StateTable(Dialect dialect, Generation generation) {
    this.dialect = dialect;
    name = "twofold_" + generation.id() + "_states";
    schema = generation.blueprint().table();
    if (schema != null) {
      columns.addAll(schema.keys());
      columns.addAll(schema.columns());
    }
  }

  String name() {
    return name;
  }

  List<TableSchema.Column> columns() {
    return columns;
  }

  void create(Handle sql) throws SQLException {
    String others =
        columns.stream()
            .skip(1)
            .map(column -> ", " + Dialect.quote(column.name()) + " " + dialect.type(column.type()))
            .collect(Collectors.joining());
    Dialect.execute(
        sql,
        "create table "
            + name
            + " (twofold_partition "
            + dialect.keyType()
            + " primary key"
            + others
            + ")"
            + dialect.stateTableOptions());
  }

  /** Adds the indexes that only readers need, which is fastest once the rows are in. */
  void index(Handle sql) throws SQLException {
    List<List<String>> indexes = indexes();
    for (int i = 0; i < indexes.size(); i++) {
      Dialect.execute(
          sql,
          "create index if not exists "
              + name
              + "_"
              + i
              + " on "
              + name
              + " ("
              + Dialect.quoteAll(indexes.get(i))
              + ")");
    }
  }

  private List<List<String>> indexes() {
    if (schema == null) {
      return List.of();
    }
    List<List<String>> indexes = new ArrayList<>(schema.indexes());
    if (!schema.keys().isEmpty()) {
      indexes.add(names(schema.keys()));
    }
    return List.copyOf(indexes);
  }

  /** Returns the name of the index on the declared key columns, which comes last. */
  String keyIndex() {
    return name + "_" + (indexes().size() - 1);
  }

  void drop(Handle sql) throws SQLException {
    Dialect.execute(sql, "drop table if exists " + name);
  }

  /** Returns the query of the view that readers use. */
  String declaredColumns() {
    return "select "
        + Dialect.quoteAll(names(columns.subList(OWN_COLUMNS.size(), columns.size())))
        + " from "
        + name;
  }

  /** Rows that are thought to be new must not overwrite what another worker has just added. */
  String upsert(String rows, boolean fresh) {
    if (fresh) {
      return "insert into " + name + " " + rows;
    }
    String updates =
        columns.stream()
            .skip(1)
            .map(column -> Dialect.quote(column.name()))
            .map(column -> column + " = excluded." + column)
            .collect(Collectors.joining(", "));
    return "insert into "
        + name
        + " "
        + rows
        + " on conflict (twofold_partition) do update set "
        + updates;
  }

  RowValues values() {
    return new RowValues(columns, schema, dialect, schema == null ? List.of() : schema.indexes());
  }

  void write(Handle sql, List<StateRow> changed, boolean fresh) throws SQLException {
    List<StateRow> states =
        dialect.prefersKeyOrder()
            ? changed.stream().sorted(Comparator.comparing(StateRow::partition)).toList()
            : changed;
    RowValues values = values();
    List<@Nullable String[]> rows = new ArrayList<>();
    long bytes = 0;
    for (int i = 0; i < states.size(); i++) {
      @Nullable String[] row = values.of(states.get(i));
      if (row[LONG_KEY] != null && schema != null) {
        int first = OWN_COLUMNS.size();
        dialect.admitKey(
            sql, this, row, IntStream.range(first, first + schema.keys().size()).toArray());
      }
      rows.add(row);
      bytes += states.get(i).state().length;
      if (rows.size() == ROWS_PER_STATEMENT
          || bytes > BYTES_PER_STATEMENT
          || i == states.size() - 1) {
        dialect.write(sql.getConnection(), this, rows, fresh);
        rows.clear();
        bytes = 0;
      }
    }
  }

  void delete(Handle sql, List<String> partitions) throws SQLException {
    if (!partitions.isEmpty()) {
      sql.createUpdate("delete from " + name + " where " + dialect.isAnyOf("twofold_partition"))
          .bind(0, keys(sql, partitions))
          .execute();
    }
  }

  List<StateRow> load(Handle sql, List<String> partitions) throws SQLException {
    return rows(
        sql.createQuery(select(dialect.isAnyOf("twofold_partition")))
            .bind(0, keys(sql, partitions)));
  }

  /** Returns a partition's row, if it has one and a further condition holds. */
  Optional<StateRow> find(Connection connection, String partition, String condition)
      throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement(select("twofold_partition = ? and " + condition))) {
      query.setString(1, StoredText.key(partition));
      try (ResultSet found = query.executeQuery()) {
        return found.next() ? Optional.of(row(found)) : Optional.empty();
      }
    }
  }

  List<StateRow> page(Handle sql, @Nullable String after, int limit) {
    return rows(
        sql.createQuery(
                select(
                    "twofold_partition "
                        + (after == null ? ">=" : ">")
                        + " ? order by twofold_partition limit ?"))
            .bind(0, after == null ? "" : StoredText.key(after))
            .bind(1, limit));
  }

  long count(Handle sql) {
    return sql.createQuery("select count(*) from " + name).mapTo(Long.class).one();
  }

  Argument keys(Handle sql, List<String> partitions) throws SQLException {
    Object list =
        dialect.keyList(sql.getConnection(), partitions.stream().map(StoredText::key).toList());
    return (position, statement, _) -> statement.setObject(position, list);
  }

  private String select(String condition) {
    return "select coalesce(twofold_long_key, twofold_partition), twofold_state, twofold_result, coalesce(twofold_origin, "
        + Batch.NO_ORIGIN
        + ") from "
        + name
        + " where "
        + condition;
  }

  private static List<StateRow> rows(Query query) {
    return query.map((found, _) -> row(found)).list();
  }

  private static StateRow row(ResultSet found) throws SQLException {
    String result = found.getString(3);
    return new StateRow(
        StoredText.unescape(found.getString(1)),
        found.getString(2).getBytes(UTF_8),
        result == null ? null : result.getBytes(UTF_8),
        found.getInt(4));
  }

  private static List<String> names(List<TableSchema.Column> columns) {
    return columns.stream().map(TableSchema.Column::name).toList();
  }
}
