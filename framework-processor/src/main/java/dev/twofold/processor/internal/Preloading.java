package dev.twofold.processor.internal;

import dev.twofold.processor.internal.output.Manifest;
import dev.twofold.processor.internal.script.library.Helpers;
import dev.twofold.processor.internal.script.library.Shortcuts;
import java.util.concurrent.CompletableFuture;

/** Loads what the last round needs on another thread, while the compiler is busy with the first. */
public final class Preloading {
  private Preloading() {}

  /** Nobody waits for it: whatever it has not loaded in time, its first user does. */
  public static void start() {
    var _ =
        CompletableFuture.runAsync(() -> {
          Helpers.get();
          Shortcuts.get();
          Manifest.preload();
        });
  }
}
