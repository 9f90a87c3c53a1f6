package dev.twofold.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Reads the text files that lie beside test classes. */
public final class TestResources {
  private TestResources() {}

  public static String read(Class<?> neighbour, String name) {
    try {
      return Resources.toString(Resources.getResource(neighbour, name), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
