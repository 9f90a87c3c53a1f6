package dev.twofold.runtime.internal.file;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.twofold.runtime.model.SourceEvent;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Numbers the events of each stream. A file can have millions of streams, so each is known only by
 * two hashes of its name. They are universal and seeded at random, so nobody can choose names that
 * collide, and by chance both meet about as rarely as two random UUIDs.
 */
final class StreamNumbers {
  private static final int HIGH = 0;
  private static final int LOW = 1;
  private static final int NEXT = 2;
  private static final int ENTRY = 3;

  private final Hasher64 highHasher = randomHasher();
  private final Hasher64 lowHasher = randomHasher();

  /** Open addressing. An entry whose next number is 0 is free. */
  private long[] table = new long[ENTRY << 9];

  private int size;

  /** What {@link #prefetch} read, kept so that the compiler does not remove the reads. */
  @SuppressWarnings("UnusedVariable")
  private long prefetched;

  private static Hasher64 randomHasher() {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    return Hashing.polymurHash2_0(0, random.nextLong(), random.nextLong());
  }

  /** Gives each event whose number is negative the one after its stream's last. */
  void assign(List<SourceEvent> events) {
    while (4L * ENTRY * (size + events.size()) > 3L * table.length) {
      grow();
    }
    long[] highs = new long[events.size()];
    long[] lows = new long[events.size()];
    for (int i = 0; i < highs.length; i++) {
      highs[i] = highHasher.hashCharsToLong(events.get(i).streamId());
      lows[i] = lowHasher.hashCharsToLong(events.get(i).streamId());
    }
    prefetch(highs);
    for (int i = 0; i < highs.length; i++) {
      events.set(i, numbered(events.get(i), highs[i], lows[i]));
    }
  }

  /** Lookups mostly wait for memory. In a loop this short, many of those waits overlap. */
  private void prefetch(long[] highs) {
    long sum = 0;
    for (long high : highs) {
      int entry = firstEntry(high);
      sum += table[entry + HIGH] + table[entry + NEXT];
    }
    prefetched = sum;
  }

  private SourceEvent numbered(SourceEvent event, long high, long low) {
    int entry = entryOf(high, low);
    long next = table[entry + NEXT];
    long number = event.sequenceNumber() >= 0 ? event.sequenceNumber() : next;
    size += next == 0 ? 1 : 0;
    put(entry, high, low, number + 1);
    return new SourceEvent(
        event.streamId(),
        event.eventType(),
        number,
        event.eventId(),
        event.created(),
        event.body(),
        event.metadata());
  }

  /** Returns the entry that has these hashes, or the free one where it belongs. */
  private int entryOf(long high, long low) {
    int entry = firstEntry(high);
    while ((table[entry + HIGH] != high || table[entry + LOW] != low) && table[entry + NEXT] != 0) {
      entry = entry + ENTRY == table.length ? 0 : entry + ENTRY;
    }
    return entry;
  }

  private int firstEntry(long high) {
    return ENTRY * (int) Math.unsignedMultiplyHigh(high, table.length / ENTRY);
  }

  private void put(int entry, long high, long low, long next) {
    table[entry + HIGH] = high;
    table[entry + LOW] = low;
    table[entry + NEXT] = next;
  }

  private void grow() {
    long[] old = table;
    table = new long[old.length * 2];
    for (int from = 0; from < old.length; from += ENTRY) {
      if (old[from + NEXT] != 0) {
        long high = old[from + HIGH];
        long low = old[from + LOW];
        put(entryOf(high, low), high, low, old[from + NEXT]);
      }
    }
  }
}
