package dev.twofold.conformance;

import java.nio.file.Path;

/** The working copy that the build runs in. */
public final class Checkout {
  private Checkout() {}

  /** Returns a path below the project's root, which the build names in {@code twofold.root}. */
  public static Path file(String relativePath) {
    return Path.of(System.getProperty("twofold.root", "")).toAbsolutePath().resolve(relativePath);
  }
}
