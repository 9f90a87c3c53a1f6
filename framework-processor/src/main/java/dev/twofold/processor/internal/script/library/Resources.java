package dev.twofold.processor.internal.script.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Reads the processor's own resources. A jar cannot be listed, so each directory has an index. */
final class Resources {
  private Resources() {}

  static List<List<String>> linesOfEachFile(String directory) {
    return lines(directory + "/index").stream()
        .filter(file -> !file.isBlank())
        .map(file -> lines(directory + "/" + file))
        .toList();
  }

  static List<String> lines(String path) {
    try (InputStream in = Resources.class.getResourceAsStream("/dev/twofold/processor/" + path)) {
      return new String(requireNonNull(in, path).readAllBytes(), UTF_8).lines().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
