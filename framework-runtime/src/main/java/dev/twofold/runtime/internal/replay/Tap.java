package dev.twofold.runtime.internal.replay;

import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One projection's bounded queue of chunks from a {@linkplain SharedReads shared read}. */
final class Tap {
  private static final int CAPACITY = 8;

  private final ProjectionDefinition<?> definition;
  private final Router router;
  private final Executor decoders;
  private final BlockingQueue<Chunk> queue = new LinkedBlockingQueue<>();
  private final Semaphore room = new Semaphore(CAPACITY);
  private volatile @Nullable TwofoldException failure;
  volatile boolean closed;

  Tap(ProjectionDefinition<?> definition, Executor decoders) {
    this.definition = definition;
    this.router = new Router(definition);
    this.decoders = decoders;
  }

  boolean offer(Parcel parcel, Duration patience) throws InterruptedException {
    Chunk chunk = new Chunk(parcel, definition, router);
    boolean taken = room.tryAcquire(places(chunk), patience.toNanos(), TimeUnit.NANOSECONDS);
    if (taken) {
      queue.add(chunk);
      // A fold that keeps up decodes for itself, and so finds the bodies in its processor's cache.
      if (room.availablePermits() < CAPACITY / 2) {
        chunk.prepareOn(decoders);
      }
    }
    return taken;
  }

  /** Large events take more of the queue, and the largest have it to themselves. */
  private static int places(Chunk chunk) {
    return Math.min(CAPACITY, chunk.weight());
  }

  /** Ends the queue with a failure, which is thrown after the chunks before it. */
  void fail(Checkpoint reached, TwofoldException cause) {
    failure = cause;
    // An empty chunk wakes a waiting consumer.
    Batch empty = new Batch(List.of(), _ -> reached, reached, Double.NaN, Batch.Tail.MORE);
    queue.add(new Chunk(new Parcel(reached, empty, null), definition, router));
  }

  boolean isEmpty() {
    return queue.isEmpty();
  }

  @Nullable Chunk poll(long nanos) throws InterruptedException {
    TwofoldException known = failure;
    if (known != null && queue.isEmpty()) {
      throw known;
    }
    Chunk next = queue.poll(nanos, TimeUnit.NANOSECONDS);
    if (next != null) {
      room.release(places(next));
    }
    if (next != null && !next.tryPrepare()) {
      // Another thread is decoding it, so decode later ones meanwhile.
      for (Iterator<Chunk> later = queue.iterator(); later.hasNext() && !next.tryPrepare(); ) {
        later.next().tryPrepare();
      }
    }
    return next;
  }

  void close() {
    closed = true;
    queue.clear();
  }
}
