package dev.twofold.benchmarks;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.nio.file.Path;

/**
 * Where a benchmark runs, and how large it is.
 *
 * @param divisor 1 for a measurement, and more for a quick check that both sides agree
 */
record Bench(Path folder, int divisor) {
  /** Work on a database. */
  @FunctionalInterface
  interface OnDatabase<T> {
    T at(String url) throws Exception;
  }

  int scaled(int count) {
    return Math.max(1, count / divisor);
  }

  Workload workload(int events) {
    return new Workload(scaled(events), scaled(50_000));
  }

  String sqlite() {
    return "jdbc:sqlite:" + folder.resolve("store.db") + "?journal_mode=wal";
  }

  /** Starts a server that syncs each commit to disk. */
  static <T> T onPostgres(OnDatabase<T> work) throws Exception {
    try (EmbeddedPostgres postgres =
        EmbeddedPostgres.builder()
            .setServerConfig("fsync", "on")
            .setServerConfig("synchronous_commit", "on")
            .start()) {
      return work.at(postgres.getJdbcUrl("postgres", "postgres"));
    }
  }
}
