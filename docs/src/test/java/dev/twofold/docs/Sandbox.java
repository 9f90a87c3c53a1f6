package dev.twofold.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.conformance.Checkout;
import dev.twofold.runtime.Fixtures;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A folder with the examples' sources and fixtures, in which a page's programs run. */
final class Sandbox {
  record Exit(int status, String out, String err) {}

  private final Path folder;

  Sandbox(Path folder) throws IOException {
    this.folder = folder;
    for (String kept : List.of("examples/fixtures", "examples/src/main", "conformance/cases")) {
      try (Stream<Path> files = Files.walk(Checkout.file(kept))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          Path copy = folder.resolve(Checkout.file("").relativize(file));
          Files.createDirectories(copy.getParent());
          Files.copy(file, copy);
        }
      }
    }
  }

  void save(String path, String text, boolean appends) throws IOException {
    Path file = folder.resolve(path);
    Files.createDirectories(file.getParent());
    Files.writeString(file, appends ? Files.readString(file) + text : text);
  }

  /** Runs a main class in a new JVM, with further classes before this one's class path. */
  Exit java(Path classes, String mainClass, List<String> arguments)
      throws IOException, InterruptedException {
    String classPath = classes + File.pathSeparator + System.getProperty("java.class.path");
    Path out = folder.resolve("out.txt");
    Path err = folder.resolve("err.txt");
    Process process =
        Fixtures.jvm(List.of("-cp", classPath), mainClass, arguments)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES))
          .as("%s %s ends", mainClass, arguments)
          .isTrue();
      assertThat(err).content().as("the JVM's warnings").doesNotContain("WARNING:");
      return new Exit(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroyForcibly();
    }
  }
}
