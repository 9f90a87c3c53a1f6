package dev.twofold.runtime.internal.replay;

import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls users' listeners. */
public final class Listeners {
  private static final Logger LOG = LoggerFactory.getLogger(Listeners.class);

  private Listeners() {}

  /** A listener cannot undo a commit, so its failure stops neither the job nor other listeners. */
  public static <T> Consumer<T> guarded(Consumer<T> listener) {
    return news -> {
      try {
        listener.accept(news);
      } catch (Exception | StackOverflowError | AssertionError | LinkageError e) {
        LOG.error("A listener failed", e);
      }
    };
  }
}
