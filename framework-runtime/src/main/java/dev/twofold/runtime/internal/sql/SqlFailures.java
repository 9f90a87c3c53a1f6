package dev.twofold.runtime.internal.sql;

import dev.twofold.runtime.internal.store.LostStatesException;
import dev.twofold.runtime.internal.store.RejectedDataException;
import dev.twofold.runtime.internal.store.StoreUnavailableException;
import dev.twofold.runtime.model.TwofoldException;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jdbi.v3.core.JdbiException;
import org.sqlite.SQLiteException;

/** Sorts the database's failures into outages, refused values and the rest. */
final class SqlFailures {
  /** PostgreSQL's classes: connection, deadlock, resources, shutdown, timeouts, read-only. */
  private static final List<String> PASSING_STATES =
      List.of("08", "40", "53", "57P", "55P03", "25P03", "25006");

  /** Bad value, broken constraint, past a limit, and a handler that hid its failed statement. */
  private static final List<String> REFUSING_STATES = List.of("22", "23", "54", "25P02");

  private static final int IO_ERROR = 10;

  /** SQLite's codes: busy, locked, an I/O error such as a quota's, full. */
  private static final Set<Integer> PASSING_CODES = Set.of(5, 6, IO_ERROR, 13);

  /** Too big, broken constraint, wrong type. */
  private static final Set<Integer> REFUSING_CODES = Set.of(18, 19, 20);

  private static final Pattern OUR_TABLE = Pattern.compile("twofold_\\w+");

  @FunctionalInterface
  interface Call<T> {
    T run() throws SQLException;
  }

  private SqlFailures() {}

  static <T> T translating(Call<T> call) {
    try {
      return call.run();
    } catch (SQLException | JdbiException e) {
      rethrowIfPassing(e);
      rethrowIfOurTableIsGone(e);
      if (causes(e).anyMatch(cause -> is(cause, REFUSING_STATES, REFUSING_CODES))) {
        throw new RejectedDataException("The database refused it: " + reason(e), e);
      }
      throw new TwofoldException("The database failed: " + reason(e), e);
    }
  }

  private static void rethrowIfOurTableIsGone(Exception failure) {
    String reason = reason(failure);
    Matcher table = OUR_TABLE.matcher(reason);
    boolean gone =
        reason.contains("no such table")
            || causes(failure).anyMatch(cause -> is(cause, List.of("42P01"), Set.of()));
    if (gone && table.find()) {
      throw table.group().endsWith("_states")
          ? new LostStatesException(table.group(), "NAME", failure)
          : Installation.lost(table.group(), failure);
    }
  }

  static void rethrowIfPassing(Throwable failure) {
    if (causes(failure)
        .anyMatch(cause ->
            cause instanceof SQLTransientException || is(cause, PASSING_STATES, PASSING_CODES))) {
      throw new StoreUnavailableException(
          "The database is unavailable: " + reason(failure), failure);
    }
  }

  static boolean isDuplicateKey(SQLException failure) {
    return causes(failure).anyMatch(cause -> is(cause, List.of("23505"), Set.of(19)));
  }

  /** Returns the driver's own words, without the statement and values that Jdbi adds. */
  static String reason(Throwable failure) {
    return causes(failure)
        .reduce((_, inner) -> inner)
        .map(cause ->
            cause.getMessage()
                + (is(cause, List.of(), Set.of(IO_ERROR)) ? ". Is the disk full?" : ""))
        .orElse(String.valueOf(failure.getMessage()));
  }

  private static boolean is(SQLException failure, List<String> states, Set<Integer> codes) {
    return failure instanceof SQLiteException
        ? codes.contains(failure.getErrorCode() & 0xFF)
        : states.stream().anyMatch(String.valueOf(failure.getSQLState())::startsWith);
  }

  private static Stream<SQLException> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(20)
        .filter(SQLException.class::isInstance)
        .map(SQLException.class::cast);
  }
}
