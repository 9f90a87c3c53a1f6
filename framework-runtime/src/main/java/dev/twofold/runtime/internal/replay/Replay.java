package dev.twofold.runtime.internal.replay;

import static java.util.Objects.requireNonNull;

import dev.twofold.runtime.internal.store.Batches;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.Ledger;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.model.Fault;
import dev.twofold.runtime.model.ProjectionFailedException;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Feeds one generation from its checkpoint on, and decides where batches end: as late as memory and
 * some seconds' patience allow while behind, and at once when the source has nothing more.
 */
public final class Replay<S> implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Replay.class);
  private static final long BATCH_NANOS = Duration.ofSeconds(1).toNanos();
  private static final long LONG_BATCH_NANOS = Duration.ofSeconds(5).toNanos();
  private static final long QUIET_NANOS = Duration.ofMillis(250).toNanos();

  /** Why {@link #advance} returned. In each case everything read is committed. */
  public enum Pause {
    CAUGHT_UP,
    /** The source has been silent for a while. */
    QUIET,
    END
  }

  private final ProjectionDefinition<S> definition;
  private final Meter meter;
  private final boolean parks;
  private final Fold<S> fold;
  private final Input input;
  private final BatchLimit limit;

  private Checkpoint reached;
  private double fraction;
  private long read;
  private @Nullable Chunk lastFolded;
  private long commitBy;
  private long batchNanos;

  public Replay(
      ProjectionDefinition<S> definition,
      Store store,
      Generation generation,
      SharedReads reads,
      Settings settings,
      Meter meter) {
    this(definition, store, store, false, generation, reads, settings, meter);
  }

  /**
   * Commits elsewhere than straight to the store.
   *
   * @param divided whether other workers may write the generation too
   */
  public Replay(
      ProjectionDefinition<S> definition,
      Store store,
      Batches batches,
      boolean divided,
      Generation generation,
      SharedReads reads,
      Settings settings,
      Meter meter) {
    this.definition = definition;
    this.meter = meter;
    parks = settings.parking().contains(definition.name());
    reached = generation.ledger().checkpoint();
    fraction = generation.ledger().fraction();
    // A replay of a few seconds then writes each state only once.
    boolean isFirst = reached.equals(Checkpoint.START) && !definition.usesSql();
    batchNanos = isFirst ? LONG_BATCH_NANOS : BATCH_NANOS;
    limit = new BatchLimit(settings.steps() == null ? settings.maxBatch() : 1);
    fold =
        new Fold<>(
            definition,
            batches,
            generation,
            settings,
            generation.ledger().parked() == 0
                ? Set.of()
                : store.parkedPartitions(generation).keySet(),
            divided);
    input = new Input(reads, definition, reached);
    meter.pulse.replaying(() -> fold.pending().handling());
  }

  /** Returns the generation as last committed. */
  public Generation generation() {
    return fold.generation();
  }

  /**
   * Folds and commits events until there are none for now.
   *
   * @throws ProjectionFailedException if an event stops the projection
   */
  public Pause advance() throws InterruptedException {
    while (true) {
      try {
        meter.pulse.throwIfCancelled();
        Pause pause = step();
        if (pause != null) {
          meter.pulse.paused(pause, input.hasMore());
          return pause;
        }
      } catch (EventFailure failure) {
        meter.pulse.throwIfCancelled();
        recover(failure);
      }
    }
  }

  private @Nullable Pause step() throws EventFailure, InterruptedException {
    boolean open = isOpen();
    Chunk chunk;
    try {
      chunk = input.poll(open ? commitBy - System.nanoTime() : QUIET_NANOS);
    } catch (TwofoldException sourceFailure) {
      commitAll();
      throw sourceFailure;
    }
    if (chunk == null) {
      commitAll();
      return open ? null : Pause.QUIET;
    }
    if (!open) {
      meter.opened();
      commitBy = System.nanoTime() + batchNanos;
    }
    fold(chunk);
    Batch.Tail tail = chunk.batch.tail();
    boolean due = fold.isFull() || System.nanoTime() - commitBy >= 0;
    if (due || tail == Batch.Tail.END || (tail == Batch.Tail.CAUGHT_UP && !input.hasMore())) {
      commitAll();
      return switch (tail) {
        case MORE -> null;
        case CAUGHT_UP -> Pause.CAUGHT_UP;
        case END -> Pause.END;
      };
    }
    return null;
  }

  private boolean isOpen() {
    return fold.pending().size > 0 || !reached.equals(generation().ledger().checkpoint());
  }

  private void fold(Chunk chunk) throws EventFailure, InterruptedException {
    List<Delivery> deliveries = chunk.deliveries();
    int counted = chunk.from();
    for (int at = 0; at < deliveries.size(); ) {
      int size = fold.pending().size;
      if (size >= limit.get() || (size > 0 && System.nanoTime() - commitBy >= 0)) {
        int index = deliveries.get(at).index;
        advanceFraction(chunk.batch, counted, index);
        read += index - counted;
        counted = index;
        reached = chunk.before(index);
        commit();
        input.committedBefore(chunk, index);
      }
      // Slow SQL handlers must not hold the database for a whole chunk.
      int room =
          Math.min(limit.get() - fold.pending().size, definition.usesSql() ? 64 : Batch.MAX_EVENTS);
      int to = Math.min(deliveries.size(), at + room);
      lastFolded = chunk;
      fold.apply(deliveries.subList(at, to), chunk.batch.checkpoints());
      at = to;
    }
    read += chunk.batch.events().size() - counted;
    reached = chunk.batch.end();
    fraction = Double.isNaN(chunk.batch.fraction()) ? fraction : chunk.batch.fraction();
  }

  /**
   * A source tells only how far a whole batch reaches, so each of its events gets an equal part.
   */
  private void advanceFraction(Batch batch, int from, int to) {
    if (batch.fraction() > fraction) {
      fraction += (batch.fraction() - fraction) * (to - from) / (batch.events().size() - from);
    }
  }

  private void commitAll() throws EventFailure {
    if (isOpen()) {
      commit();
    }
    input.committed();
  }

  private void commit() throws EventFailure {
    Generation before = generation();
    int size = fold.pending().size;
    long started = System.nanoTime();
    fold.commit(fold.ledger(reached, fraction));
    long ended = System.nanoTime();
    batchNanos = patienceAfter(ended - started);
    commitBy = ended + batchNanos;
    limit.committed(size);
    meter.committed(before, generation(), read, size);
    read = 0;
  }

  /** Where commits are slow, longer batches keep most of the time for folding. */
  private long patienceAfter(long commitNanos) {
    // SQL handlers hold the database while they fold.
    long usual =
        definition.usesSql()
            ? BATCH_NANOS
            : Math.clamp(10 * commitNanos, BATCH_NANOS, LONG_BATCH_NANOS);
    return Math.max(usual, 2 * commitNanos);
  }

  private void recover(EventFailure failure) {
    Pending batch = fold.pending();
    fold.undo();
    if (batch.size == 0) {
      throw new TwofoldException(
          definition.name() + " cannot commit: " + failure.getMessage(), failure.getCause());
    }
    if (batch.size > 1) {
      limit.failed(batch.size, failure.atLastEvent);
    } else {
      parkOrStop(failure, batch);
    }
    reached = generation().ledger().checkpoint();
    fraction = generation().ledger().fraction();
    read = 0;
    input.rewind(reached);
  }

  private void parkOrStop(EventFailure failure, Pending batch) {
    Delivery failed = batch.current();
    Fault fault = failure.fault(failed.event, batch.afterCurrent().position(), failed.key);
    if (parks && failed.key != null && batch.parked.isEmpty()) {
      LOG.warn("{} parks a partition at {}", definition.name(), fault);
      fold.park(failed.key, fault.message());
      return;
    }
    Checkpoint before = requireNonNull(lastFolded).before(failed.index);
    try {
      fold.commit(generation().ledger().at(before, new Ledger.Stop(fault, batch.afterCurrent())));
    } catch (EventFailure unrecorded) {
      failure.addSuppressed(unrecorded);
    }
    throw new ProjectionFailedException(definition.name(), fault, failure.getCause());
  }

  @Override
  public void close() {
    meter.pulse.rest();
    fold.close();
    input.close();
  }
}
