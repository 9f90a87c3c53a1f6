package dev.twofold.runtime.internal.retry;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import dev.failsafe.function.CheckedSupplier;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Predicate;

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

  /** Returns a policy that waits out some failures, with backoff. */
  public static RetryPolicy<Object> forever(Predicate<Throwable> passing, Consumer<Throwable> log) {
    return RetryPolicy.builder()
        .handleIf(passing::test)
        .withMaxRetries(-1)
        .withBackoff(Duration.ofMillis(50), Duration.ofSeconds(5))
        .onRetry(retry -> log.accept(retry.getLastException()))
        .build();
  }
}
