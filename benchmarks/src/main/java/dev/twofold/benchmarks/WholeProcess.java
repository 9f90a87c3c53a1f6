package dev.twofold.benchmarks;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twofold.annotations.Engine;
import dev.twofold.conformance.Checkout;
import dev.twofold.conformance.InstalledGaffer;
import dev.twofold.testing.internal.host.GafferConfig;
import dev.twofold.testing.internal.host.Script;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Times the {@code twofold} command from its start to its exit, printing every state. */
final class WholeProcess {
  private static final String GAFFER = "`gaffer dev`, a plain script";
  private static final String SCRIPT =
      """
      fromCategory("cart").foreachStream().when({
        $init: () => ({ items: 0, totalCents: 0, lastSku: "" }),
        ItemAdded(state, { body }) {
          state.items += body.quantity;
          state.totalCents += body.quantity * body.priceCents;
          state.lastSku = body.sku;
        }
      });
      """;

  private final Path folder;
  private final Path sources;
  private final Path classes;

  private WholeProcess(Bench bench) throws IOException, InterruptedException {
    folder = bench.folder();
    sources = folder.resolve("sources");
    classes = folder.resolve("classes");
    Processes.copySource("Cart", "Cart", sources);
    Processes.copySource("ItemAdded", "ItemAdded", sources);
    Processes.twofold(folder, "build", "--source", sources, "--out", classes);
  }

  static List<Row> againstGaffer(Bench bench) throws Exception {
    WholeProcess cli = new WholeProcess(bench);
    Path file = bench.workload(1_000_000).writeArray(cli.folder.resolve("events.json"));
    // It has no warm-up to repeat, and takes longer than all the other rounds together.
    Run gaffer = cli.gaffer(file);
    return List.of(
        Times.best(3, () -> cli.onClasses(file), () -> gaffer)
            .against("File to states, whole process", GAFFER)
            .atLeast(20),
        Times.best(3, () -> cli.run("--source", cli.sources, file), () -> gaffer)
            .against("File to states, compiling the Java source first", GAFFER));
  }

  static Row againstJackson(Bench bench) throws Exception {
    return new WholeProcess(bench)
        .besideJackson(bench.workload(2_000_000))
        .against("JSON Lines to states, whole process, 2 million events", JacksonProgram.NAME)
        .atLeast(1.5);
  }

  static Row startUp(Bench bench) throws Exception {
    return new WholeProcess(bench)
        .besideJackson(new Workload(7, 3))
        .against("Seven events, whole process", JacksonProgram.NAME);
  }

  /** The heap is too small for anything that grows with the number of events. */
  static Row tenTimesTheEvents(Bench bench) throws Exception {
    WholeProcess cli = new WholeProcess(bench);
    return new Times(
            cli.inSmallHeap(bench.workload(10_000_000)), cli.inSmallHeap(bench.workload(1_000_000)))
        .against("10 million events, whole process, a heap of 128 MiB", "1 million")
        .atMost(11);
  }

  private Duration inSmallHeap(Workload workload) throws Exception {
    Path file = workload.writeLines(folder.resolve("events.jsonl"));
    List<Object> command =
        List.of(
            "env",
            "JAVA_OPTS=-Xmx128m",
            Checkout.file("twofold"),
            "run",
            "--classpath",
            classes,
            "--events",
            file,
            "--json");
    Run expected = jackson(file);
    return Times.best(1, () -> printed(Processes.time(folder, command)), () -> expected).ours();
  }

  private Times besideJackson(Workload workload) throws Exception {
    Path file = workload.writeLines(folder.resolve("events.jsonl"));
    return Times.best(3, () -> onClasses(file), () -> jackson(file));
  }

  private Run onClasses(Path file) throws IOException, InterruptedException {
    return run("--classpath", classes, file);
  }

  private Run run(String option, Path projections, Path file)
      throws IOException, InterruptedException {
    return printed(
        Processes.twofold(folder, "run", option, projections, "--events", file, "--json"));
  }

  private Run jackson(Path file) throws IOException, InterruptedException {
    String classPath =
        Stream.of(JacksonProgram.class, ObjectMapper.class, JsonParser.class, JsonAutoDetect.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation().getPath())
            .collect(Collectors.joining(File.pathSeparator));
    return printed(
        Processes.time(
            folder,
            List.of(
                Processes.jdkTool("java"),
                "-XX:+UseParallelGC",
                "-cp",
                classPath,
                JacksonProgram.class.getName(),
                file)));
  }

  private Run printed(Duration time) throws IOException {
    JsonNode output = JacksonLoop.MAPPER.readTree(Processes.output(folder).toFile());
    Map<String, JsonNode> states = new HashMap<>();
    output.at("/cart/states").forEachEntry(states::put);
    return Run.of(time, states);
  }

  @JsonIgnoreProperties(ignoreUnknown = true)
  record GafferLine(@Nullable String partition, JsonNode state) {}

  private Run gaffer(Path file) throws IOException, InterruptedException {
    Files.writeString(folder.resolve("cart.js"), SCRIPT);
    new GafferConfig().add(new Script("cart", SCRIPT, Engine.V1), "cart.js").writeTo(folder);
    Path gaffer =
        InstalledGaffer.find()
            .orElseThrow(() -> new IOException("Install gaffer first: tools/gaffer version"));
    Duration time =
        Processes.time(folder, List.of(gaffer, "dev", "cart", "--events", file, "--json"));
    Map<String, JsonNode> states = new HashMap<>();
    try (MappingIterator<GafferLine> lines =
        JacksonLoop.MAPPER
            .readerFor(GafferLine.class)
            .readValues(Processes.output(folder).toFile())) {
      lines.forEachRemaining(line -> {
        if (line.partition() != null) {
          states.put(line.partition(), line.state());
        }
      });
    }
    return Run.of(time, states);
  }
}
