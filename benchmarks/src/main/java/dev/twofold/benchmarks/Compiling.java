package dev.twofold.benchmarks;

import com.google.common.io.MoreFiles;
import dev.twofold.conformance.AcceptanceCase;
import dev.twofold.testing.internal.compile.SourceCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compiles copies of the acceptance cases, each time in a new {@code javac}. */
final class Compiling {
  private static final String PROCESSOR = "dev.twofold.processor.TwofoldProcessor";

  private Compiling() {}

  static Row hundredProjections(Bench bench) throws Exception {
    List<Path> cases = SourceCompiler.sourcesIn(AcceptanceCase.DIRECTORY);
    List<Path> sources = new ArrayList<>();
    for (int i = 0; i < bench.scaled(100); i++) {
      Path original = cases.get(i % cases.size());
      String name = MoreFiles.getNameWithoutExtension(original);
      sources.add(
          Files.writeString(
              bench.folder().resolve(name + i + ".java"),
              Files.readString(original).replaceAll("\\b" + name + "\\b", name + i)));
    }
    return Times.best(
            2,
            () -> javac(bench, sources, "-processor", PROCESSOR),
            () -> javac(bench, sources, "-proc:none"))
        .against("Compiling 100 projections", "`javac -proc:none`")
        .atMost(3);
  }

  /** Its states are the projections' own classes, which the processor must leave as they are. */
  private static Run javac(Bench bench, List<Path> sources, String... options)
      throws IOException, InterruptedException {
    Path out = Files.createTempDirectory(bench.folder(), "classes");
    List<Object> command = new ArrayList<>();
    Collections.addAll(
        command,
        Processes.jdkTool("javac"),
        "-cp",
        System.getProperty("java.class.path"),
        "-d",
        out);
    Collections.addAll(command, options);
    command.addAll(sources);
    Duration time = Processes.time(bench.folder(), command);
    Map<String, Long> sizes = new HashMap<>();
    for (Path source : sources) {
      String name = MoreFiles.getNameWithoutExtension(source);
      sizes.put(name, Files.size(out.resolve("cases").resolve(name + ".class")));
    }
    return Run.of(time, sizes);
  }
}
