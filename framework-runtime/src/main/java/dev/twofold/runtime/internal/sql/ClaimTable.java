package dev.twofold.runtime.internal.sql;

import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.model.Workers;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Which claim each of the source's partitions is under. Whoever changes a generation locks these
 * rows before the generation's own, since workers do.
 */
final class ClaimTable {
  private ClaimTable() {}

  static void install(Handle sql) {
    sql.execute(
        """
        create table if not exists twofold_claims (
          generation bigint not null, origin integer not null, claim text,
          worker text not null, alone_because text, primary key (generation, origin))
        """);
  }

  static List<String> claimsOn(Handle sql, Generation generation, Set<Integer> partitions) {
    return sql.createQuery(
            "select distinct claim from twofold_claims where generation = :id and origin in (<origins>) and claim is not null")
        .bind("id", generation.id())
        .bindList("origins", partitions)
        .mapTo(String.class)
        .list();
  }

  static void take(
      Handle sql,
      Generation generation,
      Set<Integer> partitions,
      String claim,
      @Nullable String aloneBecause) {
    for (int partition : new TreeSet<>(partitions)) {
      sql.createUpdate(
              """
              insert into twofold_claims values (?, ?, ?, ?, ?) on conflict (generation, origin) do update set
                claim = excluded.claim, worker = excluded.worker,
                alone_because = coalesce(excluded.alone_because, twofold_claims.alone_because)
              """)
          .bind(0, generation.id())
          .bind(1, partition)
          .bind(2, claim)
          .bind(3, ManagementFactory.getRuntimeMXBean().getName())
          .bind(4, aloneBecause)
          .execute();
    }
  }

  static int count(Handle sql, Generation generation, String claim) {
    return sql.select(
            "select count(*) from twofold_claims where generation = ? and claim = ?",
            generation.id(),
            claim)
        .mapTo(Integer.class)
        .one();
  }

  /** Keeps a claim's partitions from being taken until the commit, and returns how many it has. */
  static int hold(Handle sql, Generation generation, String claim) {
    return sql.execute(
        "update twofold_claims set claim = claim where generation = ? and claim = ?",
        generation.id(),
        claim);
  }

  /** Keeps all workers from writing until the commit. */
  static void hold(Handle sql, Generation generation) {
    sql.execute("update twofold_claims set claim = claim where generation = ?", generation.id());
  }

  static void revoke(Handle sql, Generation generation) {
    sql.execute("update twofold_claims set claim = null where generation = ?", generation.id());
  }

  static Optional<Workers> workers(Handle sql, Generation generation) {
    record Row(int partition, String worker, Optional<String> aloneBecause) {}
    List<Row> rows =
        sql.select(
                "select origin, worker, alone_because from twofold_claims where generation = ? order by origin",
                generation.id())
            .map((row, _) ->
                new Row(row.getInt(1), row.getString(2), Optional.ofNullable(row.getString(3))))
            .list();
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Workers(
                rows.stream().flatMap(row -> row.aloneBecause().stream()).findFirst(),
                rows.stream()
                    .collect(
                        Collectors.groupingBy(
                            Row::worker,
                            TreeMap::new,
                            Collectors.mapping(Row::partition, Collectors.toList())))));
  }

  static void drop(Handle sql, Generation generation) {
    sql.execute("delete from twofold_claims where generation = ?", generation.id());
  }
}
