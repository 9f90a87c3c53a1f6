/** Reads events from a Kafka topic. Start at {@link dev.twofold.kafka.KafkaSource}. */
@NullMarked
package dev.twofold.kafka;

import org.jspecify.annotations.NullMarked;
