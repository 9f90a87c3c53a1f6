package dev.twofold.runtime.internal.store;

/** Where a writer's batches go. */
@FunctionalInterface
public interface Batches {
  /** Starts a batch. It holds no resource until it is used. */
  Store.Transaction begin(Generation generation);
}
