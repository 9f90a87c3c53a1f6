package dev.twofold.runtime.internal.replay;

import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.Interest;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/**
 * Lets projections that start together share reads of the source.
 *
 * <p>Those at the same checkpoint start on one read. One that holds the others back is moved to a
 * read of its own, and reads that have caught up at the same checkpoint merge. Only the equality of
 * checkpoints matters, so this works for any source.
 */
public final class SharedReads {
  private static final Duration PATIENCE = Duration.ofMillis(50);
  private static final Duration WINDOW = Duration.ofSeconds(2);
  private static final Duration GATHERING = Duration.ofSeconds(1);

  private final EventSource source;
  private final Interest interest;
  private final Executor decoders;
  private final Set<String> sharedTypes = new HashSet<>();
  private final List<Read> reads = new ArrayList<>();
  private final Set<String> expected = new HashSet<>();
  private final CountDownLatch gathered = new CountDownLatch(1);

  public SharedReads(
      EventSource source, List<? extends ProjectionDefinition<?>> projections, Executor decoders) {
    this.source = source;
    this.interest = Interest.of(projections);
    this.decoders = decoders;
    Set<String> handled = new HashSet<>();
    for (ProjectionDefinition<?> projection : projections) {
      expected.add(projection.name());
      for (String type : projection.handledTypes()) {
        if (!handled.add(type)) {
          sharedTypes.add(type);
        }
      }
    }
  }

  /** Returns reads of another source for one projection, which decode on the same threads. */
  public SharedReads of(EventSource other, ProjectionDefinition<?> definition) {
    return new SharedReads(other, List.of(definition), decoders);
  }

  /** Notes that the first read need not wait for a projection any longer. */
  public synchronized void arrived(String projection) {
    expected.remove(projection);
    if (expected.isEmpty()) {
      gathered.countDown();
    }
  }

  synchronized Tap open(ProjectionDefinition<?> definition, Checkpoint after) {
    Tap tap = new Tap(definition, decoders);
    reads.stream()
        .filter(read -> !read.delivered && read.reached.equals(after))
        .findFirst()
        .orElseGet(() -> start(after))
        .taps
        .add(tap);
    arrived(definition.name());
    return tap;
  }

  synchronized void close(Tap tap) {
    tap.close();
    for (Read read : List.copyOf(reads)) {
      if (read.taps.remove(tap) && read.taps.isEmpty()) {
        reads.remove(read);
        read.thread.interrupt();
      }
    }
  }

  private Read start(Checkpoint after) {
    Read read = new Read(after);
    reads.add(read);
    read.thread.start();
    return read;
  }

  /** One feed and its taps. Its fields are guarded by the enclosing object's lock. */
  private final class Read {
    final List<Tap> taps = new ArrayList<>();
    final Thread thread = Thread.ofPlatform().name("twofold-read").daemon().unstarted(this::run);
    Checkpoint reached;
    boolean delivered;

    private final Map<Tap, Duration> heldBack = new HashMap<>();
    private long windowStart = System.nanoTime();

    Read(Checkpoint after) {
      reached = after;
    }

    private void run() {
      try (Feed feed = source.open(interest, reached)) {
        gathered.await(GATHERING.toMillis(), TimeUnit.MILLISECONDS);
        Batch batch;
        do {
          batch = feed.next();
          deliver(batch);
        } while (batch.tail() == Batch.Tail.MORE
            || (batch.tail() == Batch.Tail.CAUGHT_UP && !merged()));
      } catch (InterruptedException _) {
        // Its last tap has closed.
      } catch (RuntimeException | Error e) {
        fail(
            e instanceof TwofoldException known
                ? known
                : new TwofoldException("Reading events failed: " + e, e));
      }
    }

    private void deliver(Batch batch) throws InterruptedException {
      Checkpoint start;
      List<Tap> targets;
      synchronized (SharedReads.this) {
        start = reached;
        reached = batch.end();
        delivered = true;
        targets = List.copyOf(taps);
      }
      Parcel parcel =
          new Parcel(
              start, batch, targets.size() > 1 ? new SharedBodies(batch, sharedTypes) : null);
      for (Tap tap : targets) {
        for (long since = System.nanoTime(); !tap.closed; since = System.nanoTime()) {
          boolean taken = tap.offer(parcel, PATIENCE);
          boolean tooSlow = targets.size() > 1 && holdsOthersBack(tap, targets, since);
          if (tooSlow && !(taken && batch.tail() == Batch.Tail.END)) {
            detach(tap, taken ? batch.end() : start);
          }
          if (taken || tooSlow) {
            break;
          }
        }
      }
    }

    /** Returns whether other taps have gone hungry for half of the recent time on its account. */
    private boolean holdsOthersBack(Tap tap, List<Tap> targets, long waitingSince) {
      long now = System.nanoTime();
      if (now - windowStart > WINDOW.toNanos()) {
        heldBack.clear();
        windowStart = now;
      }
      return targets.stream().anyMatch(other -> other != tap && !other.closed && other.isEmpty())
          && heldBack
                  .merge(tap, Duration.ofNanos(now - waitingSince), Duration::plus)
                  .compareTo(WINDOW.dividedBy(2))
              > 0;
    }

    private void detach(Tap tap, Checkpoint after) {
      heldBack.remove(tap);
      synchronized (SharedReads.this) {
        if (taps.remove(tap)) {
          start(after).taps.add(tap);
        }
      }
    }

    /**
     * Hands the taps to another read that is at the same place, and returns whether none is left.
     */
    private boolean merged() {
      synchronized (SharedReads.this) {
        for (Read other : reads) {
          if (other != this && other.reached.equals(reached)) {
            other.taps.addAll(taps);
            taps.clear();
          }
        }
        if (taps.isEmpty()) {
          reads.remove(this);
        }
        return taps.isEmpty();
      }
    }

    private void fail(TwofoldException failure) {
      synchronized (SharedReads.this) {
        reads.remove(this);
        taps.forEach(tap -> tap.fail(reached, failure));
      }
    }
  }
}
