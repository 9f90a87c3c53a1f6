package dev.twofold.runtime.internal.store;

import dev.twofold.runtime.model.Workers;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lets several workers write one generation, each from its own partitions of the source. */
public interface Claims {
  /** Returns what tells this store from every other, its copies included. */
  String storeId();

  /**
   * Takes partitions from whoever had them, who can then commit no more. Any change to the
   * generation other than under a claim ends all claims.
   *
   * @param aloneBecause why no other worker may write it, now or later; or null
   * @throws ConflictException if the generation has changed its role, or is for one worker alone
   */
  Claim claim(Generation generation, Set<Integer> partitions, @Nullable String aloneBecause);

  /** Returns nothing for a generation that was never claimed. */
  Optional<Workers> workers(Generation generation);

  /**
   * Switches readers to a generation that workers are writing, once it has every record that the
   * live one has. The live one is held still for a moment, so that the other can draw level.
   *
   * @return whether readers were switched
   * @throws ConflictException if the generation has changed its role
   */
  boolean promote(Generation generation);

  /** A worker's partitions. Its batches see a ledger that only their own commits change. */
  interface Claim extends Batches, AutoCloseable {
    /** Returns the generation as it was when claimed. */
    Generation generation();

    boolean isHeld();

    @Override
    void close();
  }
}
