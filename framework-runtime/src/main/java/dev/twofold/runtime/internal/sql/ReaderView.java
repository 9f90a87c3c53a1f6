package dev.twofold.runtime.internal.sql;

import dev.twofold.runtime.internal.store.Blueprint;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.spi.TableSchema;
import java.sql.SQLException;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * The name that a {@code @Table} gives readers: a view on the live generation's table. Switching it
 * is one small change, which users' own views follow.
 */
final class ReaderView {
  private ReaderView() {}

  /** Throws unless the name is free, or is our view on the live generation. */
  static void requireOurs(
      Handle sql, Dialect dialect, Blueprint blueprint, @Nullable Generation live) {
    TableSchema table = blueprint.table();
    if (table != null
        && dialect.definitionOf(sql, table.name()).isPresent()
        && !isOurs(sql, dialect, table, live)) {
      throw new TwofoldException(
          "The database already has a table or view named "
              + table.name()
              + ", which "
              + blueprint.projection()
              + " did not create. Rename or drop it, or give @Table another name.");
    }
  }

  static boolean isMissing(Handle sql, Dialect dialect, Generation live) {
    TableSchema table = live.blueprint().table();
    return table != null && dialect.definitionOf(sql, table.name()).isEmpty();
  }

  static void switchTo(Handle sql, Dialect dialect, Generation next, @Nullable Generation live)
      throws SQLException {
    requireOurs(sql, dialect, next.blueprint(), live);
    dialect.yieldToReaders(sql);
    TableSchema table = next.blueprint().table();
    TableSchema old = live == null ? null : live.blueprint().table();
    if (old != null
        && (table == null || !table.name().equals(old.name()))
        && isOurs(sql, dialect, old, live)) {
      Dialect.execute(sql, "drop view " + Dialect.quote(old.name()));
    }
    if (table != null) {
      dialect.replaceView(sql, table.name(), new StateTable(dialect, next).declaredColumns());
    }
  }

  private static boolean isOurs(
      Handle sql, Dialect dialect, TableSchema table, @Nullable Generation live) {
    TableSchema declared = live == null ? null : live.blueprint().table();
    return live != null
        && declared != null
        && declared.name().equalsIgnoreCase(table.name())
        && dialect
            .definitionOf(sql, table.name())
            .orElse("")
            .contains(new StateTable(dialect, live).name());
  }
}
