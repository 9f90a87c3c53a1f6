package dev.twofold.testing;

import com.google.common.collect.HashMultiset;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.source.MemoryEvents;
import dev.twofold.testing.internal.compile.TemporaryDirectory;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;

/** Queries the tables that the real runtime fills from a trial's events. */
final class Rows {
  private Rows() {}

  static List<Map<String, @Nullable Object>> of(Trial<?> trial, String query) {
    List<Map<String, @Nullable Object>> batched = replay(trial, query, builder -> builder);
    // A listener to steps makes the runtime commit each event, and reload its state.
    List<Map<String, @Nullable Object>> restarted =
        replay(trial, query, builder -> builder.onStep(_ -> {}));
    if (!HashMultiset.create(batched).equals(HashMultiset.create(restarted))) {
      throw new AssertionFailedError(
          trial.explain(
              "a second replay, with a restart after every event, leaves other rows for %s\n  first:  %s\n  second: %s"
                  .formatted(query, batched, restarted)));
    }
    return batched;
  }

  private static List<Map<String, @Nullable Object>> replay(
      Trial<?> trial, String query, UnaryOperator<Twofold.Builder> mode) {
    try (TemporaryDirectory directory = new TemporaryDirectory()) {
      String url =
          Objects.requireNonNullElse(
              trial.rig().database(), "jdbc:sqlite:" + directory.path().resolve("rows.db"));
      try (Twofold twofold =
          mode.apply(Twofold.builder())
              .projection(trial.rig().projection())
              .source(MemoryEvents.of(trial.events()))
              .database(url)
              .build()) {
        twofold.rebuild();
      }
      return Jdbi.create(url)
          .withHandle(sql -> sql.select(query).map((row, _) -> columns(row)).list());
    }
  }

  private static Map<String, @Nullable Object> columns(ResultSet row) throws SQLException {
    Map<String, @Nullable Object> columns = new LinkedHashMap<>();
    for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
      columns.put(row.getMetaData().getColumnLabel(i), plain(row, i));
    }
    return columns;
  }

  /** Gives text for the drivers' own classes, which have no JSON form. */
  private static @Nullable Object plain(ResultSet row, int column) throws SQLException {
    Object value = row.getObject(column);
    if (value instanceof Timestamp time) {
      return time.toInstant().toString();
    }
    return value instanceof Number || value instanceof Boolean ? value : row.getString(column);
  }
}
