package dev.twofold.conformance;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Finds KurrentDB's engine, which {@code tools/gaffer} installs. */
public final class InstalledGaffer {
  private static final Path LAUNCHER = Checkout.file("tools/gaffer");
  private static final boolean INSTALLED = isInstalled();

  private InstalledGaffer() {}

  /** Returns the command. It may be absent on a developer's machine, but not in CI. */
  public static Optional<Path> find() {
    if (!INSTALLED && System.getenv("CI") != null) {
      throw new IllegalStateException("CI needs gaffer. Install it with: tools/gaffer version");
    }
    return INSTALLED ? Optional.of(LAUNCHER) : Optional.empty();
  }

  private static boolean isInstalled() {
    try {
      return new ProcessBuilder(LAUNCHER.toString(), "--installed")
              .start()
              .onExit()
              .join()
              .exitValue()
          == 0;
    } catch (IOException noShell) {
      return false;
    }
  }
}
