package dev.twofold.runtime.internal.retry;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import dev.failsafe.function.CheckedSupplier;

/** Runs work under a retry policy, and lets an interrupt through as itself. */
public final class Retries {
  private Retries() {}

  public static <T> T get(RetryPolicy<Object> policy, CheckedSupplier<T> work)
      throws InterruptedException {
    try {
      return Failsafe.with(policy).get(work);
    } catch (FailsafeException e) {
      if (e.getCause() instanceof InterruptedException stopped) {
        throw stopped;
      }
      throw e;
    }
  }
}
