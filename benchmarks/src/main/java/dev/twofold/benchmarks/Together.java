package dev.twofold.benchmarks;

import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.runtime.standin.KurrentStandIn;
import dev.twofold.testing.internal.compile.ProjectionLoader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** Runs ten projections that each handle every event, beside one of them alone. */
final class Together {
  private static final String BASELINE = "One of them alone";

  private Together() {}

  static List<Row> ten(Bench bench) throws Exception {
    Workload workload = bench.workload(500_000);
    Path file = workload.writeLines(bench.folder().resolve("events.jsonl"));
    try (ProjectionLoader loader = ProjectionLoader.of(List.of(tenCarts(bench.folder())));
        KurrentStandIn server = OverGrpc.serve(workload.inMemory())) {
      List<ProjectionDefinition<?>> ten = loader.projections();
      return List.of(
          compare(ten, () -> Twofold.builder().kurrentDb(server.connectionString()))
              .against("Ten projections, 500,000 events over gRPC", BASELINE)
              .atMost(4),
          compare(ten, () -> Twofold.builder().eventFile(file))
              .against("Ten projections, 500,000 events from a file", BASELINE)
              .atMost(4));
    }
  }

  /** Each is a class of its own, as users' projections are to the JIT compiler. */
  private static Path tenCarts(Path folder) throws IOException, InterruptedException {
    Path sources = folder.resolve("sources");
    Processes.copySource("ItemAdded", "ItemAdded", sources);
    for (int i = 0; i < 10; i++) {
      Processes.copySource("Cart", "Cart" + i, sources);
    }
    Path classes = folder.resolve("classes");
    Processes.twofold(folder, "build", "--source", sources, "--out", classes);
    return classes;
  }

  private static Times compare(List<ProjectionDefinition<?>> ten, Supplier<Twofold.Builder> source)
      throws Exception {
    return Times.best(
        3, () -> rebuild(ten, source.get()), () -> rebuild(ten.subList(0, 1), source.get()));
  }

  private static Run rebuild(List<ProjectionDefinition<?>> projections, Twofold.Builder builder) {
    projections.forEach(builder::projection);
    try (Twofold twofold = builder.build()) {
      long start = System.nanoTime();
      twofold.rebuild();
      Duration time = Run.since(start);
      Run first = Run.of(time, twofold, projections.get(0).stateType());
      for (ProjectionDefinition<?> each : projections) {
        Times.requireSame(Run.of(time, twofold, each.stateType()).states(), first.states());
      }
      return first;
    }
  }
}
