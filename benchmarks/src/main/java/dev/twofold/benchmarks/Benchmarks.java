package dev.twofold.benchmarks;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.twofold.conformance.Checkout;
import dev.twofold.testing.internal.compile.TemporaryDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs benchmarks, each in a JVM of its own so that none colours another, and prints a table. */
public final class Benchmarks {
  private static final String PUBLISH = "--publish";
  private static final String HERE = "--in-this-jvm";

  /** Measures some rows. */
  @FunctionalInterface
  interface Benchmark {
    List<Row> measure(Bench bench) throws Exception;
  }

  @FunctionalInterface
  private interface OneRow {
    Row measure(Bench bench) throws Exception;
  }

  static final Map<String, Benchmark> ALL =
      ImmutableMap.<String, Benchmark>builder()
          .put("axon", one(InMemory::againstAxon))
          .put("memory", one(InMemory::againstJackson))
          .put("gaffer", WholeProcess::againstGaffer)
          .put("cli", one(WholeProcess::againstJackson))
          .put("postgres", one(InDatabase::postgres))
          .put("copy", one(InDatabase::newRows))
          .put("sqlite", one(InDatabase::sqlite))
          .put("sql", one(InDatabase::sqlHandlers))
          .put("grpc", one(OverGrpc::catchUp))
          .put("live", Live::delays)
          .put("ten", Together::ten)
          .put("compile", one(Compiling::hundredProjections))
          .put("scale", one(WholeProcess::tenTimesTheEvents))
          .put("global", one(InMemory::oneState))
          .put("map", one(InMemory::largeMap))
          .put("hot", one(InMemory::oneHotKey))
          .put("large", one(InMemory::largeBodies))
          .put("unhandled", one(InMemory::mostlyUnhandled))
          .put("decimals", one(InMemory::decimals))
          .put("router", one(InMemory::router))
          .put("cache", one(InDatabase::smallCache))
          .put("lookups", one(InDatabase::lookups))
          .put("start", one(WholeProcess::startUp))
          .buildOrThrow();

  private Benchmarks() {}

  private static Benchmark one(OneRow benchmark) {
    return bench -> List.of(benchmark.measure(bench));
  }

  /** Takes the names of benchmarks, by default all, and {@code --publish} to update the manual. */
  public static void main(String[] arguments) throws Exception {
    List<String> names = new ArrayList<>(List.of(arguments));
    boolean publishes = names.remove(PUBLISH);
    boolean here = names.remove(HERE);
    if (!ALL.keySet().containsAll(names)) {
      System.err.println("Choose among: " + String.join(" ", ALL.keySet()));
      System.exit(2);
    }
    try (TemporaryDirectory folder = new TemporaryDirectory()) {
      if (here) {
        requireNonNull(ALL.get(names.get(0)))
            .measure(new Bench(folder.path(), Integer.getInteger("twofold.divisor", 1)))
            .forEach(System.out::println);
        return;
      }
      System.out.println(Row.HEADER);
      for (String name : names.isEmpty() ? ALL.keySet() : names) {
        List<String> rows = inNewJvm(name, folder.path());
        rows.forEach(System.out::println);
        if (publishes) {
          PerformancePage.update(Checkout.file("docs"), rows);
        }
      }
    }
  }

  private static List<String> inNewJvm(String name, Path folder)
      throws IOException, InterruptedException {
    Processes.time(
        folder,
        List.of(
            Processes.jdkTool("java"),
            "-Xms3g",
            "-Xmx3g",
            "-XX:+UseParallelGC",
            "-Dtwofold.root=" + Checkout.file(""),
            "-cp",
            System.getProperty("java.class.path"),
            Benchmarks.class.getName(),
            HERE,
            name));
    return Files.readAllLines(Processes.output(folder));
  }
}
