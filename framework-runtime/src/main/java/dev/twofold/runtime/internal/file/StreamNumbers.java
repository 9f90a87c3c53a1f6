package dev.twofold.runtime.internal.file;

import dev.twofold.runtime.model.SourceEvent;
import java.util.Arrays;
import java.util.List;

/**
 * Numbers the events of each stream. A file can have millions of streams, so names are packed into
 * one buffer, which takes a third of the memory of a hash map.
 */
final class StreamNumbers {
  private static final int HASH_AND_PLACE = 0;
  private static final int NEXT = 1;
  private static final char END_OF_LENGTH = ':';

  private final StringBuilder names = new StringBuilder(" ");

  /** Open addressing, two numbers to an entry. A place of 0 marks a free one. */
  private long[] table = new long[1 << 10];

  private int size;

  /** What {@link #prefetch} read, kept so that the compiler does not remove the reads. */
  @SuppressWarnings("UnusedVariable")
  private int prefetched;

  /** Gives each event whose number is negative the one after its stream's last. */
  void assign(List<SourceEvent> events) {
    int[] hashes = new int[events.size()];
    Arrays.setAll(hashes, i -> events.get(i).streamId().hashCode());
    prefetch(hashes);
    events.replaceAll(this::numbered);
  }

  /** Lookups mostly wait for memory. In loops this short, many of those waits overlap. */
  private void prefetch(int[] hashes) {
    int sum = 0;
    for (int hash : hashes) {
      sum += (int) table[firstEntry(hash)];
    }
    int[] places = new int[hashes.length];
    for (int i = 0; i < places.length; i++) {
      places[i] = (int) table[candidate(hashes[i], firstEntry(hashes[i])) + HASH_AND_PLACE];
    }
    for (int place : places) {
      sum += names.charAt(place);
    }
    prefetched = sum;
  }

  private SourceEvent numbered(SourceEvent event) {
    int entry = entryOf(event.streamId());
    long number = event.sequenceNumber() >= 0 ? event.sequenceNumber() : table[entry + NEXT];
    table[entry + NEXT] = number + 1;
    return new SourceEvent(
        event.streamId(),
        event.eventType(),
        number,
        event.eventId(),
        event.created(),
        event.body(),
        event.metadata());
  }

  private int entryOf(String stream) {
    if (size * 8L > table.length * 3L) {
      grow();
    }
    int hash = stream.hashCode();
    int entry = candidate(hash, firstEntry(hash));
    for (; table[entry + HASH_AND_PLACE] != 0; entry = candidate(hash, following(entry))) {
      if (isAt((int) table[entry + HASH_AND_PLACE], stream)) {
        return entry;
      }
    }
    names.append(' ').append(stream.length()).append(END_OF_LENGTH);
    table[entry + HASH_AND_PLACE] = ((long) hash << 32) | names.length();
    names.append(stream);
    size++;
    return entry;
  }

  /** Returns the first entry from one on that has the hash, or is free. */
  private int candidate(int hash, int entry) {
    for (long key; (key = table[entry + HASH_AND_PLACE]) != 0 && (int) (key >>> 32) != hash; ) {
      entry = following(entry);
    }
    return entry;
  }

  private boolean isAt(int place, String stream) {
    int length = 0;
    for (int i = place - 2, unit = 1; names.charAt(i) != ' '; i--, unit *= 10) {
      length += unit * (names.charAt(i) - '0');
    }
    if (length != stream.length()) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if (names.charAt(place + i) != stream.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private void grow() {
    long[] old = table;
    table = new long[old.length * 2];
    for (int from = 0; from < old.length; from += 2) {
      if (old[from + HASH_AND_PLACE] != 0) {
        int entry = firstEntry((int) (old[from + HASH_AND_PLACE] >>> 32));
        while (table[entry + HASH_AND_PLACE] != 0) {
          entry = following(entry);
        }
        System.arraycopy(old, from, table, entry, 2);
      }
    }
  }

  private int firstEntry(int hash) {
    return (int) ((hash * 0x9E3779B97F4A7C15L) >>> 32) & (table.length - 2);
  }

  private int following(int entry) {
    return (entry + 2) & (table.length - 1);
  }
}
