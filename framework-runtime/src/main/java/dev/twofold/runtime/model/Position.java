package dev.twofold.runtime.model;

/**
 * A place in a source. In KurrentDB it is an event's position in {@code $all}. In a file or in
 * memory both numbers are the event's ordinal, counted from 1.
 */
public record Position(long commit, long prepare) implements Comparable<Position> {
  /** Before every event. */
  public static final Position START = new Position(-1, -1);

  /** After every event. */
  public static final Position END = new Position(Long.MAX_VALUE, Long.MAX_VALUE);

  /** Returns the position whose two numbers are equal. */
  public static Position of(long position) {
    return new Position(position, position);
  }

  /** Returns whether this comes later than another position. */
  public boolean isAfter(Position other) {
    return compareTo(other) > 0;
  }

  @Override
  public int compareTo(Position other) {
    return commit != other.commit
        ? Long.compare(commit, other.commit)
        : Long.compare(prepare, other.prepare);
  }

  @Override
  public String toString() {
    if (equals(START)) {
      return "start";
    }
    return commit == prepare ? Long.toString(commit) : commit + "/" + prepare;
  }
}
