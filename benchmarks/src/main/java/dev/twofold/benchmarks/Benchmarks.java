package dev.twofold.benchmarks;

import dev.twofold.runtime.ReadModel;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.MemoryEvents;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** Runs the named benchmarks, or all but {@code scale}, and prints a table. */
public final class Benchmarks {
  static final List<String> COMPARED = List.of("memory", "file", "sqlite", "postgres");

  private Benchmarks() {}

  /** Takes the names of benchmarks. */
  public static void main(String[] args) throws Exception {
    List<String> names = args.length == 0 ? COMPARED : List.of(args);
    Path folder = Files.createTempDirectory("twofold-benchmarks");
    try {
      if (names.equals(List.of("scale"))) {
        scale(new Workload(10_000_000, 2_000_000), folder);
      } else {
        System.out.println(Comparison.HEADER);
        for (String name : names) {
          System.out.println(compare(name, new Workload(1_000_000, 50_000), folder));
        }
      }
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  static Comparison compare(String name, Workload workload, Path folder) throws Exception {
    return switch (name) {
      case "memory" -> memory(workload.inMemory());
      case "file" -> file(workload, workload.writeLines(folder.resolve("events.jsonl")));
      case "sqlite" ->
          database(
              "SQLite",
              workload.inMemory(),
              "jdbc:sqlite:" + folder.resolve("store.db") + "?journal_mode=wal");
      case "postgres" -> {
        try (EmbeddedPostgres postgres = durablePostgres()) {
          yield database(
              "PostgreSQL", workload.inMemory(), postgres.getJdbcUrl("postgres", "postgres"));
        }
      }
      default ->
          throw new IllegalArgumentException("Choose among " + COMPARED + ", or scale alone");
    };
  }

  private static Comparison memory(List<SourceEvent> events) throws Exception {
    MemoryEvents source = MemoryEvents.of(events);
    return Comparison.measure(
        "Replay into memory",
        "Jackson `ObjectReader` loop",
        events.size(),
        10,
        () -> Run.rebuild(Twofold.builder().source(source)),
        () -> Baselines.objectReaderLoop(events));
  }

  private static Comparison file(Workload workload, Path file) throws Exception {
    return Comparison.measure(
        "JSON Lines file into memory",
        "Jackson `MappingIterator` loop",
        workload.events(),
        5,
        () -> Run.rebuild(Twofold.builder().eventFile(file)),
        () -> Baselines.mappingIterator(file));
  }

  private static Comparison database(String product, List<SourceEvent> events, String url)
      throws Exception {
    MemoryEvents source = MemoryEvents.of(events);
    return Comparison.measure(
        "Rebuild into " + product,
        "JDBC-batched upserts",
        events.size(),
        3,
        () -> Run.rebuild(Twofold.builder().source(source).database(url)),
        () -> Baselines.batchedUpserts(events, url));
  }

  /** Rebuilds more partitions than the heap holds, and checks the sum of their totals. */
  private static void scale(Workload workload, Path folder) throws Exception {
    Path file = workload.writeLines(folder.resolve("events.jsonl"));
    try (EmbeddedPostgres postgres = durablePostgres();
        Twofold twofold =
            Twofold.builder()
                .projection(Cart.class)
                .eventFile(file)
                .database(postgres.getJdbcUrl("postgres", "postgres"))
                .build()) {
      Duration time = twofold.rebuild().get(0).elapsed();
      ReadModel<Cart> carts = twofold.readModel(Cart.class);
      long total =
          Stream.iterate(
                  carts.page(10_000),
                  Objects::nonNull,
                  page -> page.next().map(after -> carts.page(after, 10_000)).orElse(null))
              .flatMap(page -> page.entries().values().stream())
              .mapToLong(cart -> cart.totalCents)
              .sum();
      if (total != Baselines.totalCents(file)) {
        throw new IllegalStateException("The carts' totals are wrong");
      }
      System.out.printf(
          Locale.ROOT,
          "%,d events over %,d partitions into PostgreSQL: %d s, with a heap of %d MiB%n",
          workload.events(),
          carts.count(),
          time.toSeconds(),
          Runtime.getRuntime().maxMemory() >> 20);
    }
  }

  static EmbeddedPostgres durablePostgres() throws IOException {
    return EmbeddedPostgres.builder()
        .setServerConfig("fsync", "on")
        .setServerConfig("synchronous_commit", "on")
        .start();
  }
}
