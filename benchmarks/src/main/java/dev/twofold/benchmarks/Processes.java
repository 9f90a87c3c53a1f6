package dev.twofold.benchmarks;

import com.google.common.collect.Lists;
import dev.twofold.conformance.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Starts whole programs, whose standard output goes to a file. */
final class Processes {
  static final Path SOURCES = Checkout.file("benchmarks/src/main/java/dev/twofold/benchmarks");
  private static final String OUTPUT = "output";

  private Processes() {}

  static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  /** Copies one of this module's classes into a package of its own. */
  static void copySource(String name, String copy, Path folder) throws IOException {
    Files.writeString(
        Files.createDirectories(folder).resolve(copy + ".java"),
        Files.readString(SOURCES.resolve(name + ".java"))
            .replace("package dev.twofold.benchmarks;", "package shop;")
            .replace("class " + name, "class " + copy));
  }

  static Duration twofold(Path folder, Object... arguments)
      throws IOException, InterruptedException {
    return time(folder, Lists.asList(Checkout.file("twofold"), arguments));
  }

  static Duration time(Path folder, List<?> command) throws IOException, InterruptedException {
    Path errors = folder.resolve("errors");
    Files.deleteIfExists(output(folder));
    ProcessBuilder builder =
        new ProcessBuilder(command.stream().map(Object::toString).toList())
            .directory(folder.toFile())
            .redirectOutput(output(folder).toFile())
            .redirectError(errors.toFile());
    long start = System.nanoTime();
    if (builder.start().waitFor() != 0) {
      throw new IOException(command.get(0) + " failed: " + Files.readString(errors));
    }
    return Run.since(start);
  }

  /** Returns the file with what the last program in a folder printed. */
  static Path output(Path folder) {
    return folder.resolve(OUTPUT);
  }
}
