package dev.twofold.runtime.internal.file;

/**
 * Numbers the events of each stream. A file can have millions of streams, so names are packed into
 * one buffer, which takes a third of the memory of a hash map.
 */
final class StreamNumbers {
  private static final int HASH_AND_PLACE = 0;
  private static final int NEXT = 1;
  private static final char END_OF_LENGTH = ':';

  private final StringBuilder names = new StringBuilder();

  /** Open addressing, two numbers to an entry. A place of 0 marks a free one. */
  private long[] table = new long[1 << 10];

  private int size;

  /** Returns the stream's next number, or the given one if that is not negative. */
  long next(String stream, long given) {
    int entry = entryOf(stream);
    long number = given >= 0 ? given : table[entry + NEXT];
    table[entry + NEXT] = number + 1;
    return number;
  }

  private int entryOf(String stream) {
    if (size * 8L > table.length * 3L) {
      grow();
    }
    int hash = stream.hashCode();
    int entry = firstEntry(hash);
    for (long key; (key = table[entry + HASH_AND_PLACE]) != 0; entry = following(entry)) {
      if ((int) (key >>> 32) == hash && isAt((int) key, stream)) {
        return entry;
      }
    }
    names.append(' ').append(stream.length()).append(END_OF_LENGTH);
    table[entry + HASH_AND_PLACE] = ((long) hash << 32) | names.length();
    names.append(stream);
    size++;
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
