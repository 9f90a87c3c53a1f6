package dev.twofold.runtime.spi;

/** What a column holds, and its SQL type in each database. */
public enum ColumnType {
  TEXT("text", "TEXT"),
  BOOLEAN("boolean", "INTEGER"),
  INTEGER("integer", "INTEGER"),
  BIGINT("bigint", "INTEGER"),
  DOUBLE("double precision", "REAL"),
  DECIMAL("numeric", "TEXT"),
  /** An {@code Instant} or an {@code OffsetDateTime}. */
  TIMESTAMP("timestamptz", "TEXT"),
  LOCAL_DATE_TIME("timestamp", "TEXT"),
  DATE("date", "TEXT"),
  TIME("time", "TEXT"),
  UUID("uuid", "TEXT"),
  JSON("jsonb", "TEXT");

  private final String postgres;
  private final String sqlite;

  ColumnType(String postgres, String sqlite) {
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
