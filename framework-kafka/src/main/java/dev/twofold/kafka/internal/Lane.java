package dev.twofold.kafka.internal;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** One partition's records on their way into a feed. */
final class Lane {
  /** The order in which partitions that have records waiting are merged. */
  static final Comparator<Lane> OLDEST_FIRST =
      (a, b) ->
          a.headTime == b.headTime
              ? Integer.compare(a.partition.partition(), b.partition.partition())
              : Long.compare(a.headTime, b.headTime);

  private static final int RECORD_BYTES = 200;

  final TopicPartition partition;

  /** Where the partition is known to have records up to. */
  long end;

  /** The offset after all that was fetched, including what aborted transactions wrote. */
  long fetched;

  private final Deque<ConsumerRecord<byte[], byte[]>> waiting = new ArrayDeque<>();
  private long bytes;
  private long headTime;

  Lane(TopicPartition partition, long from, long end) {
    this.partition = partition;
    this.fetched = from;
    this.end = end;
  }

  void add(ConsumerRecord<byte[], byte[]> record) {
    headTime = waiting.isEmpty() ? record.timestamp() : headTime;
    waiting.add(record);
    bytes += RECORD_BYTES + record.serializedValueSize();
  }

  ConsumerRecord<byte[], byte[]> take() {
    ConsumerRecord<byte[], byte[]> record = waiting.remove();
    bytes -= RECORD_BYTES + record.serializedValueSize();
    headTime = waiting.isEmpty() ? headTime : waiting.element().timestamp();
    return record;
  }

  boolean isEmpty() {
    return waiting.isEmpty();
  }

  boolean isBehind() {
    return fetched < end;
  }

  /** Returns whether its next record, which may be the oldest of all, has yet to arrive. */
  boolean isAwaited() {
    return isEmpty() && isBehind();
  }

  long bytes() {
    return bytes;
  }

  /** Returns the offset from which a new read would carry on. */
  long next() {
    return waiting.isEmpty() ? fetched : waiting.element().offset();
  }
}
