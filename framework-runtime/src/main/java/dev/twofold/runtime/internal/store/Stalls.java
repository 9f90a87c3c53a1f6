package dev.twofold.runtime.internal.store;

import java.time.Duration;
import java.util.Optional;

/**
 * Tells other processes that a projection's handler is stuck. It must work while that handler holds
 * the batch's transaction. A note lapses unless it is renewed, so a killed process leaves none.
 */
public interface Stalls {
  Duration LIFETIME = Duration.ofSeconds(5);

  /** For a store that other processes cannot reach. */
  Stalls UNSHARED =
      new Stalls() {
        @Override
        public void post(String projection, String note) {}

        @Override
        public void withdraw(String projection) {}

        @Override
        public Optional<String> read(String projection) {
          return Optional.empty();
        }
      };

  void post(String projection, String note);

  void withdraw(String projection);

  Optional<String> read(String projection);
}
