package dev.twofold.processor.internal.model;

import java.util.List;

/**
 * The table that holds a read model.
 *
 * @param compositeKey whether the key is a record, with a key column for each component
 * @param indexes the column names of each index, beside the one on the key
 */
public record TableModel(
    String name,
    List<Column> keys,
    boolean compositeKey,
    List<Column> columns,
    List<List<String>> indexes) {

  /**
   * A column.
   *
   * @param property its value's name in the state's JSON; empty for a key column
   */
  public record Column(String name, String property, SqlType type) {}

  /** What a column holds. These mirror the runtime's types, which the processor cannot see. */
  public enum SqlType {
    TEXT("text", "TEXT"),
    BOOLEAN("boolean", "INTEGER"),
    INTEGER("integer", "INTEGER"),
    BIGINT("bigint", "INTEGER"),
    DOUBLE("double precision", "REAL"),
    DECIMAL("numeric", "TEXT"),
    TIMESTAMP("timestamptz", "TEXT"),
    LOCAL_DATE_TIME("timestamp", "TEXT"),
    DATE("date", "TEXT"),
    TIME("time", "TEXT"),
    UUID("uuid", "TEXT"),
    JSON("jsonb", "TEXT");

    private final String postgres;
    private final String sqlite;

    SqlType(String postgres, String sqlite) {
      this.postgres = postgres;
      this.sqlite = sqlite;
    }

    /** Returns the type in PostgreSQL. */
    public String postgres() {
      return postgres;
    }

    /** Returns the type in SQLite. */
    public String sqlite() {
      return sqlite;
    }
  }
}
