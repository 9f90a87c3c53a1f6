package dev.twofold.runtime.internal.sql;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.twofold.runtime.model.TwofoldException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.postgresql.Driver;
import org.postgresql.ds.PGSimpleDataSource;
import org.sqlite.SQLiteDataSource;

/** Connections to one database, with failures put into our own terms. */
final class Database implements AutoCloseable {
  /** The driver logs a URL that it cannot parse, password and all, so it never gets one. */
  private static final Pattern POSTGRES_URL =
      Pattern.compile(
          "jdbc:postgresql:(//([\\w.-]*|\\[[\\w:.%]+])(:\\d+)?(,([\\w.-]+|\\[[\\w:.%]+])(:\\d+)?)*/)?[^/?@]*(\\?.*)?");

  /** After any other separator it is part of a name, which a refusal would quote. */
  private static final Pattern MISPLACED_PASSWORD =
      Pattern.compile("(?i)^[^?]*password=|\\?.*[?;,\\s]password=");

  private static final Duration CONNECTION_PATIENCE = Duration.ofSeconds(5);

  /** Work on a connection. */
  @FunctionalInterface
  interface Work<T> {
    T run(Handle sql) throws SQLException;
  }

  /** Work on a bare connection. */
  @FunctionalInterface
  interface Statement<T> {
    T run(Connection connection) throws SQLException;
  }

  private final DataSource pool;
  private final Jdbi jdbi;
  private final Runnable closePool;
  private final Set<Handle> lent = ConcurrentHashMap.newKeySet();
  final Dialect dialect;

  Database(DataSource pool, Runnable closePool) {
    this.closePool = closePool;
    this.pool = pool;
    jdbi = Jdbi.create(this::connect);
    jdbi.setTransactionHandler(new GuardedTransactions(jdbi.getTransactionHandler(), lent));
    try {
      dialect =
          read(sql ->
              switch (sql.getConnection().getMetaData().getDatabaseProductName()) {
                case "PostgreSQL" -> new Postgres(new AdvisoryLocks(jdbi));
                case "SQLite" -> new Sqlite(sql);
                default ->
                    throw new TwofoldException(
                        "The database must be SQLite or PostgreSQL, not "
                            + sql.getConnection().getMetaData().getDatabaseProductName());
              });
    } catch (RuntimeException e) {
      closePool.run();
      throw e;
    }
  }

  static Database at(String url) {
    if (MISPLACED_PASSWORD.matcher(url).find()) {
      throw invalidUrl();
    }
    HikariConfig config = new HikariConfig();
    config.setMinimumIdle(1);
    config.setConnectionTimeout(CONNECTION_PATIENCE.toMillis());
    if (url.startsWith("jdbc:sqlite:")) {
      SQLiteDataSource sqlite = new SQLiteDataSource();
      sqlite.setUrl(url);
      config.setDataSource(sqlite);
      if (SqlStore.isInMemory(url)) {
        // Such a database belongs to its connection, and ends with it.
        config.setMaximumPoolSize(1);
        config.setMaxLifetime(0);
        config.setConnectionTimeout(0);
      }
    } else {
      config.setDataSource(postgres(url));
    }
    try {
      HikariDataSource pool = new HikariDataSource(config);
      return new Database(pool, pool::close);
    } catch (HikariPool.PoolInitializationException e) {
      throw new TwofoldException("Cannot open the database: " + SqlFailures.reason(e), e);
    }
  }

  private static DataSource postgres(String url) {
    if (!POSTGRES_URL.matcher(url).matches() || Driver.parseURL(url, null) == null) {
      throw invalidUrl();
    }
    PGSimpleDataSource postgres = new PatientLogin();
    postgres.setUrl(url);
    postgres.setTcpKeepAlive(true);
    return postgres;
  }

  /**
   * The pool would allow a login only its own short wait, which a busy JVM needs to load classes.
   */
  private static final class PatientLogin extends PGSimpleDataSource {
    private static final long serialVersionUID = 1;
    private static final int SECONDS = 30;

    @Override
    public void setLoginTimeout(int seconds) {
      super.setLoginTimeout(Math.max(seconds, SECONDS));
    }
  }

  private static TwofoldException invalidUrl() {
    return new TwofoldException(
        "The database URL must look like jdbc:sqlite:FILE or jdbc:postgresql://HOST:PORT/DATABASE?user=NAME&password=SECRET");
  }

  <T> T read(Work<T> work) {
    return SqlFailures.translating(() -> jdbi.withHandle(work::run));
  }

  /** Runs one statement that commits itself. A handle would add a tenth to a quick one's time. */
  <T> T single(Statement<T> statement) {
    return SqlFailures.translating(() -> {
      try (Connection connection = connect()) {
        return statement.run(connection);
      }
    });
  }

  private Connection connect() throws SQLException {
    Connection connection = pool.getConnection();
    connection.setAutoCommit(true);
    return connection;
  }

  <T> T write(Work<T> work) {
    try (Writing writing = begin()) {
      T result = writing.run(work);
      writing.commit();
      return result;
    }
  }

  Writing begin() {
    return new Writing();
  }

  /** An open transaction. */
  final class Writing implements AutoCloseable {
    private final Handle sql;

    private Writing() {
      dialect.enterWrite();
      try {
        sql = SqlFailures.translating(jdbi::open);
      } catch (RuntimeException e) {
        dialect.leaveWrite();
        throw e;
      }
      try {
        run(Handle::begin);
      } catch (RuntimeException e) {
        close();
        throw e;
      }
    }

    <T> T run(Work<T> work) {
      return SqlFailures.translating(() -> work.run(sql));
    }

    /** Returns the handle for a user's code, which may not end the transaction. */
    Handle lend() {
      lent.add(sql);
      return sql;
    }

    void commit() {
      lent.remove(sql);
      run(Handle::commit);
    }

    @Override
    public void close() {
      lent.remove(sql);
      try (sql) {
        if (sql.isInTransaction()) {
          sql.rollback();
        }
      } catch (JdbiException _) {
        // The connection is broken, which rolls back just as well.
      } finally {
        dialect.leaveWrite();
      }
    }
  }

  @Override
  public void close() {
    try {
      dialect.close();
    } finally {
      closePool.run();
    }
  }
}
