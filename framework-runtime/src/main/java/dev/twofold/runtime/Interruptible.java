package dev.twofold.runtime;

import dev.twofold.runtime.model.TwofoldException;

/** Work that waits. The public API reports an interrupt as a failure, and keeps the flag set. */
@FunctionalInterface
interface Interruptible<T> {
  T run() throws InterruptedException;

  /** Such work with no result. */
  @FunctionalInterface
  interface Action {
    void run() throws InterruptedException;
  }

  static void run(Action action) {
    call(() -> {
      action.run();
      return action;
    });
  }

  static <T> T call(Interruptible<T> work) {
    try {
      return work.run();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new TwofoldException("Interrupted while waiting", e);
    }
  }
}
