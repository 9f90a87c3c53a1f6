package dev.twofold.runtime.internal.sql;

import static java.util.Objects.requireNonNull;

import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.StateRow;
import dev.twofold.runtime.internal.store.StoredText;
import dev.twofold.runtime.source.Batch;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;

/**
 * The origins of streams that have no row to say it, such as removed ones. Without them a removal
 * that is read before the stream's earlier events, from another partition, would be lost in
 * silence.
 */
final class Origins {
  private Origins() {}

  static void install(Handle sql, Dialect dialect) {
    sql.execute(
        "create table if not exists twofold_origins (generation bigint not null, partition_key "
            + dialect.keyType()
            + " not null, origin integer not null, primary key (generation, partition_key))");
  }

  /** Checks a batch against what other workers have committed. The generation must be locked. */
  static void guard(
      Handle sql,
      Dialect dialect,
      Generation generation,
      List<StateRow> inserted,
      Map<String, Integer> remembered)
      throws SQLException {
    StateTable table = new StateTable(dialect, generation);
    if (!(inserted.isEmpty() && remembered.isEmpty()) && hasAny(sql, generation)) {
      Map<String, Integer> claimed = new HashMap<>(remembered);
      inserted.forEach(row -> claimed.put(row.partition(), row.origin()));
      Map<String, Integer> byKey = new HashMap<>();
      claimed.forEach((partition, origin) -> byKey.put(StoredText.key(partition), origin));
      sql.createQuery(
              "select partition_key, origin from twofold_origins where generation = ? and "
                  + dialect.isAnyOf("partition_key"))
          .bind(0, generation.id())
          .bind(1, table.keys(sql, List.copyOf(claimed.keySet())))
          .map((row, _) -> Map.entry(row.getString(1), row.getInt(2)))
          .forEach(
              known -> requireSame(known.getValue(), requireNonNull(byKey.get(known.getKey()))));
    }
    if (remembered.isEmpty()) {
      return;
    }
    for (StateRow row : table.load(sql, List.copyOf(remembered.keySet()))) {
      requireSame(row.origin(), requireNonNull(remembered.get(row.partition())));
    }
    try (PreparedBatch insert =
        sql.prepareBatch("insert into twofold_origins values (?, ?, ?) on conflict do nothing")) {
      remembered.forEach((key, origin) -> insert.add(generation.id(), StoredText.key(key), origin));
      insert.execute();
    }
  }

  private static boolean hasAny(Handle sql, Generation generation) {
    return sql.select("select 1 from twofold_origins where generation = ? limit 1", generation.id())
        .mapTo(Integer.class)
        .findOne()
        .isPresent();
  }

  private static void requireSame(int known, int origin) {
    if (known != origin && known != Batch.NO_ORIGIN && origin != Batch.NO_ORIGIN) {
      throw StateRow.moved(known, origin);
    }
  }

  static void drop(Handle sql, Generation generation) {
    sql.execute("delete from twofold_origins where generation = ?", generation.id());
  }
}
