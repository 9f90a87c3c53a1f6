package dev.twofold.runtime.source;

import dev.twofold.runtime.model.Position;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A place in a {@link PartitionedSource}.
 *
 * @param log what tells the log from every other, or empty before the first read
 * @param next the offset of each partition's next record; those at 0 are left out
 */
public record Offsets(String log, Map<Integer, Long> next) {
  /** Before the first record of any log. */
  public static final Offsets START = new Offsets("", Map.of());

  private static final String PREFIX = "offsets ";

  /** Copies the offsets. */
  public Offsets {
    next = new TreeMap<>(next);
    next.values().removeIf(offset -> offset == 0);
    next = Collections.unmodifiableMap(next);
  }

  /**
   * Reads what {@link #checkpoint} gave.
   *
   * @throws SourceMismatchException if another kind of source gave the checkpoint
   */
  public static Offsets of(Checkpoint checkpoint) {
    return in(checkpoint)
        .orElseThrow(() -> new SourceMismatchException("it holds no offsets of a topic"));
  }

  /** Returns a checkpoint's offsets, unless another kind of source gave it. */
  public static Optional<Offsets> in(Checkpoint checkpoint) {
    String token = checkpoint.token();
    if (!token.startsWith(PREFIX)) {
      return checkpoint.equals(Checkpoint.START) ? Optional.of(START) : Optional.empty();
    }
    int colon = token.lastIndexOf(':');
    Map<Integer, Long> next = new TreeMap<>();
    for (String entry : token.substring(colon + 1).split(" ", -1)) {
      int equals = entry.indexOf('=');
      if (equals > 0) {
        next.put(
            Integer.valueOf(entry.substring(0, equals)), Long.valueOf(entry.substring(equals + 1)));
      }
    }
    return Optional.of(new Offsets(token.substring(PREFIX.length(), colon), next));
  }

  /** Returns a checkpoint whose position is the sum of the offsets. */
  public Checkpoint checkpoint() {
    if (log.isEmpty()) {
      return Checkpoint.START;
    }
    StringBuilder token = new StringBuilder(PREFIX).append(log).append(':');
    next.forEach(
        (partition, offset) -> token.append(' ').append(partition).append('=').append(offset));
    return new Checkpoint(Position.of(sum()), token.toString());
  }

  /** Returns the sum of the offsets. */
  public long sum() {
    return next.values().stream().mapToLong(Long::longValue).sum();
  }

  /** Returns the offset of a partition's next record. */
  public long at(int partition) {
    return next.getOrDefault(partition, 0L);
  }

  /** Returns whether this has come as far as another place in every partition. */
  public boolean covers(Offsets other) {
    return other.next.entrySet().stream().allMatch(entry -> at(entry.getKey()) >= entry.getValue());
  }

  /** Returns the position of a partition's last record: its offset, then the partition. */
  public Position lastIn(int partition) {
    return new Position(at(partition) - 1, partition);
  }

  /** Returns whether this is past a record whose position {@link #lastIn} gave. */
  public boolean isPast(Position record) {
    return at((int) record.prepare()) > record.commit();
  }

  /** Returns this place, moved past a record whose position {@link #lastIn} gave. */
  public Offsets past(Position record) {
    return max(new Offsets(log, Map.of((int) record.prepare(), record.commit() + 1)));
  }

  /** Returns the further of two places in each partition. */
  public Offsets max(Offsets other) {
    Map<Integer, Long> further = new TreeMap<>(next);
    other.next.forEach((partition, offset) -> further.merge(partition, offset, Math::max));
    return new Offsets(log.isEmpty() ? other.log : log, further);
  }
}
