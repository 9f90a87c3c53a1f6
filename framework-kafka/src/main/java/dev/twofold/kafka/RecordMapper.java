package dev.twofold.kafka;

import dev.twofold.kafka.internal.StandardMapping;
import dev.twofold.runtime.model.SourceEvent;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Turns a record into an event. It is called on many threads, and again for the same record after a
 * restart, so its answer must depend on the record alone.
 */
@FunctionalInterface
public interface RecordMapper {
  /**
   * Returns the mapper that knows Twofold's own headers, CloudEvents' binary mode, and the headers
   * of KurrentDB's Kafka sink.
   */
  static RecordMapper standard() {
    return StandardMapping::map;
  }

  /**
   * Returns the record's event, or null to pass over it.
   *
   * @throws Exception if it is no event, which fails as an event would
   */
  @Nullable SourceEvent map(ConsumerRecord<byte[], byte[]> record) throws Exception;
}
