package dev.twofold.runtime.internal.store;

import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.model.ParkedEvent;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.Role;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Holds projections' generations. Every method may throw {@link StoreUnavailableException}, and
 * every change is atomic.
 */
public interface Store extends Batches, AutoCloseable {
  /** Returns the names of the stored projections, in order. */
  List<String> projections();

  /** Returns a projection's generations, oldest first. */
  List<Generation> generations(String projection);

  /** Returns the generation that readers see. */
  default Optional<Generation> live(String projection) {
    return Generation.liveAmong(generations(projection));
  }

  /**
   * As {@link #live}, but only good for reading: its ledger, which can be large, may be left out.
   */
  default Optional<Generation> liveForReading(String projection) {
    return live(projection);
  }

  /** Returns a live partition's row if that is quicker than finding the generation first. */
  default Optional<StateRow> findQuickly(String projection, String partition) {
    return Optional.empty();
  }

  /** Returns whether a generation is still as it was seen. */
  boolean isUnchanged(Generation generation);

  /**
   * Adds an empty generation. A live one replaces all the others.
   *
   * @param seen the generations that the caller based its decision on
   * @param reset runs in the same transaction
   * @throws ConflictException if generations have come or gone since
   */
  Generation create(
      Blueprint blueprint, Role role, List<Generation> seen, @Nullable Consumer<Handle> reset);

  /**
   * Switches readers to a generation, and drops the older ones except the one it replaces.
   *
   * @param limit the switch is refused if the live generation has passed this position
   * @param demoted the new role of the generation that was live
   * @return whether readers were switched
   * @throws ConflictException if the generation has changed
   */
  boolean promote(Generation generation, Position limit, Role demoted);

  /** Drops a generation, unless it is live. */
  void drop(Generation generation);

  /** Claims the right to write a generation, or returns null if another writer has it. */
  @Nullable Lease tryLease(Generation generation);

  /** Throws {@link LostStatesException} if someone has dropped a generation's table. */
  default void requireStates(Generation generation) {}

  /** Makes the view that readers use again, if someone has dropped it. */
  default void restoreView(Generation live) {}

  /** Returns whether some process is writing a generation. */
  default boolean isLeased(Generation generation) {
    try (Lease lease = tryLease(generation)) {
      return lease == null;
    }
  }

  default Stalls stalls() {
    return Stalls.UNSHARED;
  }

  /** Returns nothing for a store that other processes cannot reach. */
  default Optional<Claims> claims() {
    return Optional.empty();
  }

  /** Returns the rows that exist among these partitions. */
  List<StateRow> load(Generation generation, List<String> partitions);

  /** Returns rows in the order of their {@linkplain StoredText stored} keys' code points. */
  List<StateRow> page(Generation generation, @Nullable String after, int limit);

  long countRows(Generation generation);

  /** Returns part of the outbox, whose events are numbered from 0. */
  List<EmittedEvent> emitted(Generation generation, long from, int limit);

  /** Returns parked events in order, of one partition or of all. */
  List<ParkedEvent> parked(Generation generation, @Nullable String partition, long from, int limit);

  /** Returns the number of parked events of each partition that has any. */
  Map<String, Long> parkedPartitions(Generation generation);

  @Override
  void close();

  /** A writer's claim. It spares wasted work; only a commit's revision check keeps data right. */
  interface Lease extends AutoCloseable {
    @Override
    void close();
  }

  /** One batch. Closing it without a commit undoes it. */
  interface Transaction extends AutoCloseable {
    /** As {@link Store#load}. */
    List<StateRow> load(List<String> partitions);

    /** Returns the connection on which the batch commits. */
    Handle sql();

    /** Throws if a handler failed because of the store, so that its event is not blamed. */
    default void rethrowIfStoreFailed(Throwable handlerFailure) {}

    /** Throws the {@link RejectedDataException} that committing a row would. */
    default void requireStorable(StateRow row) {}

    /**
     * Notes a partition's {@linkplain StateRow#origin origin} where no stored row has guarded it.
     */
    default void remember(String partition, int origin) {}

    /**
     * Commits, and returns the generation as it now is.
     *
     * @throws ConflictException if it has changed since this writer saw it
     * @throws RejectedDataException if the store cannot hold a value
     */
    Generation commit(Changes changes);

    @Override
    void close();
  }
}
