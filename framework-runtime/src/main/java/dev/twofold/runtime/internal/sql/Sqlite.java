package dev.twofold.runtime.internal.sql;

import dev.twofold.runtime.internal.store.Stalls;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.spi.ColumnType;
import dev.twofold.runtime.spi.TableSchema;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** SQLite, in write-ahead mode so that readers never wait. */
final class Sqlite implements Dialect {
  /** SQLite has one writer at a time and no queue, so a busy projection could starve the others. */
  private final ReentrantLock writer = new ReentrantLock(true);

  private final FileLocks leases;
  private final String file;

  Sqlite(Handle sql) {
    sql.createQuery("pragma journal_mode = wal").mapTo(String.class).one();
    file =
        sql.createQuery("select file from pragma_database_list where name = 'main'")
            .mapTo(String.class)
            .one();
    leases = new FileLocks(file);
  }

  @Override
  public String location(Handle sql) {
    return file;
  }

  @Override
  public void enterWrite() {
    writer.lock();
  }

  @Override
  public void leaveWrite() {
    writer.unlock();
  }

  @Override
  public String type(ColumnType type) {
    return type.sqlite();
  }

  /** In any other order, each row of a large table costs a page of the log. */
  @Override
  public boolean prefersKeyOrder() {
    return true;
  }

  @Override
  public String keyType() {
    return "TEXT";
  }

  @Override
  public String bytesType() {
    return "BLOB";
  }

  @Override
  public String stateTableOptions() {
    return " without rowid";
  }

  @Override
  public String isAnyOf(String column) {
    return column + " in (select value from json_each(?))";
  }

  @Override
  public Object keyList(Connection connection, List<String> keys) {
    return StoredJson.write(keys);
  }

  @Override
  public void write(
      Connection connection, StateTable table, List<@Nullable String[]> rows, boolean fresh)
      throws SQLException {
    List<TableSchema.Column> columns = table.columns();
    try (PreparedStatement upsert =
        connection.prepareStatement(
            table.upsert(
                "values (" + String.join(", ", Collections.nCopies(columns.size(), "?")) + ")",
                fresh))) {
      for (@Nullable String[] row : rows) {
        for (int i = 0; i < row.length; i++) {
          upsert.setObject(i + 1, row[i] == null ? null : value(row[i], columns.get(i).type()));
        }
        upsert.addBatch();
      }
      upsert.executeBatch();
    }
  }

  private static Object value(String text, ColumnType type) {
    return switch (type) {
      case BOOLEAN -> Boolean.valueOf(text);
      case INTEGER, BIGINT -> Long.valueOf(text);
      case DOUBLE -> Double.valueOf(text);
      default -> text;
    };
  }

  @Override
  public Optional<String> definitionOf(Handle sql, String name) {
    return sql.createQuery(
            "select case type when 'view' then sql else '' end from sqlite_master where name = ? collate nocase and type <> 'trigger'")
        .bind(0, name)
        .mapTo(String.class)
        .findFirst();
  }

  @Override
  public void replaceView(Handle sql, String name, String query) throws SQLException {
    // Users' views find this one by name each time they run.
    Dialect.execute(sql, "drop view if exists " + Dialect.quote(name));
    Dialect.execute(sql, "create view " + Dialect.quote(name) + " as " + query);
  }

  @Override
  public Store.@Nullable Lease tryLease(long generation) {
    return leases.tryLease(generation);
  }

  @Override
  public Stalls stalls(Database database) {
    return file.isEmpty() ? Stalls.UNSHARED : new StallFiles(file);
  }

  @Override
  public void close() {
    leases.close();
  }
}
