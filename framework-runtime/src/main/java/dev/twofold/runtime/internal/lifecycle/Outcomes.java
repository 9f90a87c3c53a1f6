package dev.twofold.runtime.internal.lifecycle;

import dev.twofold.runtime.model.TwofoldException;
import java.util.concurrent.ExecutionException;

/** Brings a failure over from the thread that met it. */
public final class Outcomes {
  private Outcomes() {}

  /** Returns our own failure as it is, and any other after words such as "Waiting failed". */
  public static TwofoldException failure(String what, ExecutionException wrapper) {
    return wrapper.getCause() instanceof TwofoldException known
        ? known
        : new TwofoldException(what + ": " + wrapper.getCause(), wrapper.getCause());
  }
}
