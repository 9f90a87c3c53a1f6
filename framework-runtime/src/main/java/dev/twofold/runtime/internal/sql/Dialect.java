package dev.twofold.runtime.internal.sql;

import dev.twofold.runtime.internal.store.Stalls;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.spi.ColumnType;
import dev.twofold.runtime.spi.TableSchema;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** What differs between SQLite and PostgreSQL. */
interface Dialect {
  /** A statement with its arguments. */
  record Update(String text, List<Object> arguments) {}

  /** Returns a name as SQL. */
  static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static String quoteAll(List<String> names) {
    return names.stream().map(Dialect::quote).collect(Collectors.joining(", "));
  }

  /** Runs a statement that has names in it, which Jdbi would search for its own syntax. */
  static void execute(Handle sql, String statement) throws SQLException {
    try (Statement plain = sql.getConnection().createStatement()) {
      plain.setEscapeProcessing(false);
      plain.execute(statement);
    }
  }

  /** Waits for this process's turn to write. */
  default void enterWrite() {}

  default void leaveWrite() {}

  /** Keeps other processes from creating our tables at the same time. */
  default void lockSetup(Handle sql) {}

  /** Makes the rest of a transaction give up rather than queue readers behind its locks. */
  default void yieldToReaders(Handle sql) {}

  /** Lets the planner learn about a table that has just been filled. */
  default void analyze(Handle sql, String table) {}

  /** Returns what tells the database from its copies, or empty text if it is in memory. */
  String location(Handle sql);

  /** Returns whether one transaction can commit while another is open. */
  default boolean writesInParallel() {
    return false;
  }

  /** Keeps a short transaction from waiting on a frozen process for long, and from being one. */
  default void distrustOthers(Handle sql) {}

  /** Marks a transaction as a claim's, and keeps it from waiting on a frozen process for long. */
  default void label(Handle sql, String claim) {}

  /** Ends the transaction that a replaced claim has left open, so that its locks go. */
  default void evict(Handle sql, String claim) {}

  /** Takes a lease that other workers may hold too, which shows that the generation is running. */
  default Store.@Nullable Lease tryJoin(long generation) {
    return tryLease(generation);
  }

  String type(ColumnType type);

  /** Returns a value's text as its column takes it, or throws if the column cannot hold it. */
  default String fit(String text, TableSchema.Column column) {
    return text;
  }

  /** Throws unless an index on some of a row's columns holds the row. */
  default void requireIndexable(
      @Nullable String[] row, int[] indexed, List<TableSchema.Column> columns) {}

  /**
   * Makes the index on a table's key columns hold a row, whose key is long.
   *
   * @param keys the numbers of those columns
   */
  default void admitKey(Handle sql, StateTable table, @Nullable String[] row, int[] keys)
      throws SQLException {}

  /** Returns the type of a key, which sorts by its UTF-8 bytes. */
  String keyType();

  String bytesType();

  /** Returns what follows the columns of a table of states. */
  String stateTableOptions();

  /** Returns a condition on a column, with one parameter for {@link #keyList}. */
  String isAnyOf(String column);

  Object keyList(Connection connection, List<String> keys) throws SQLException;

  /** Writes rows, whose first value is their key, and which are known to be new or not. */
  void write(Connection connection, StateTable table, List<@Nullable String[]> rows, boolean fresh)
      throws SQLException;

  /**
   * Runs an update and writes rows in one statement, and returns whether it did. It does neither if
   * the update finds no row, or the database has no such statement.
   */
  default boolean writeAfter(
      Connection connection, Update update, StateTable table, List<@Nullable String[]> rows)
      throws SQLException {
    return false;
  }

  /** Returns whether rows are written much faster in the order of their keys. */
  default boolean prefersKeyOrder() {
    return false;
  }

  /** Adds rows to one of our tables. Each value is text, whatever its column's type. */
  default void append(Connection connection, String table, List<@Nullable String[]> rows)
      throws SQLException {
    String values = String.join(", ", Collections.nCopies(rows.getFirst().length, "?"));
    try (PreparedStatement insert =
        connection.prepareStatement("insert into " + table + " values (" + values + ")")) {
      for (@Nullable String[] row : rows) {
        for (int i = 0; i < row.length; i++) {
          insert.setObject(i + 1, row[i], Types.OTHER);
        }
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }

  /**
   * Returns a view's query, empty text for anything else of that name, or nothing if it is free.
   */
  Optional<String> definitionOf(Handle sql, String name);

  /** Creates a view or gives it a new query, keeping users' views on it. */
  void replaceView(Handle sql, String name, String query) throws SQLException;

  Store.@Nullable Lease tryLease(long generation);

  Stalls stalls(Database database);

  /** Creates the tables that only this kind of database needs. */
  default void install(Handle sql) {}

  void close();
}
