package dev.twofold.runtime.internal.file;

import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.SourceMismatchException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Reads an event file. A checkpoint holds a digest of the events before it, so a file that has
 * grown carries on and any other is refused.
 */
public final class FileFeed implements Feed {
  /** Few enough to stay in a processor's own cache while they are read, numbered and digested. */
  private static final int BATCH_EVENTS = 1024;

  private final Path path;
  private final EventFile file;
  private final Checkpoint resumeAfter;
  private final CRC32C crc = new CRC32C();
  private final StreamNumbers numbers = new StreamNumbers();
  private long count;
  private boolean ended;
  private long digest;
  private @Nullable TwofoldException broken;

  public FileFeed(Path path, Checkpoint after) {
    this.path = path;
    this.file = new EventFile(path, FileWindow.USUAL_SIZE);
    this.resumeAfter = after;
  }

  @Override
  public Batch next() {
    if (count == 0) {
      passHandledEvents();
    }
    long first = count;
    List<SourceEvent> events = read(BATCH_EVENTS);
    long[] digests = digest(events);
    return new Batch(
        events,
        index -> checkpoint(first + index + 1, digests[index]),
        checkpoint(count, digest),
        ended ? 1 : file.fraction(),
        ended ? Batch.Tail.END : Batch.Tail.MORE);
  }

  private void passHandledEvents() {
    long handled = resumeAfter.position().commit();
    if (handled >= 0 && !resumeAfter.token().startsWith("file:")) {
      throw new SourceMismatchException("it was not read from a file");
    }
    while (count < handled) {
      if (ended) {
        throw new SourceMismatchException(
            path + " has " + count + " events, but " + handled + " were already read");
      }
      digest(read((int) Math.min(BATCH_EVENTS, handled - count)));
    }
    if (!checkpoint(count, digest).equals(resumeAfter)) {
      throw new SourceMismatchException(
          "the first " + count + " events of " + path + " are not those that were read before");
    }
  }

  private List<SourceEvent> read(int most) {
    if (broken != null) {
      throw broken;
    }
    List<SourceEvent> events = new ArrayList<>(most);
    try {
      for (int bytes = 0; events.size() < most && bytes < Batch.MAX_BYTES; ) {
        SourceEvent event = file.next();
        if (event == null) {
          ended = true;
          break;
        }
        events.add(event);
        bytes += event.size();
      }
    } catch (TwofoldException e) {
      // The events before the damage are delivered first, wherever the batch happened to start.
      if (events.isEmpty()) {
        throw e;
      }
      broken = e;
    }
    count += events.size();
    numbers.assign(events);
    return events;
  }

  /** Returns the digest after each of the events. */
  private long[] digest(List<SourceEvent> events) {
    long[] digests = new long[events.size()];
    for (int i = 0; i < digests.length; i++) {
      SourceEvent event = events.get(i);
      crc.reset();
      crc.update(event.body());
      if (event.metadata().length > 0) {
        crc.update(event.metadata());
      }
      mix(crc.getValue());
      mix(event.streamId().hashCode());
      mix(event.eventType().hashCode());
      mix(event.sequenceNumber());
      mix(event.eventId().getMostSignificantBits() ^ event.eventId().getLeastSignificantBits());
      Instant created = event.created();
      mix(created.getEpochSecond() * 1_000_000_000 + created.getNano());
      digests[i] = digest;
    }
    return digests;
  }

  private void mix(long value) {
    digest = Long.rotateLeft((digest ^ value) * 0x9E3779B97F4A7C15L, 29);
  }

  private static Checkpoint checkpoint(long count, long digest) {
    return count == 0
        ? Checkpoint.START
        : new Checkpoint(Position.of(count), "file:" + Long.toHexString(digest));
  }

  @Override
  public void close() {
    file.close();
  }
}
