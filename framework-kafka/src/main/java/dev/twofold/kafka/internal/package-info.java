/** The Kafka clients behind the source. */
@NullMarked
package dev.twofold.kafka.internal;

import org.jspecify.annotations.NullMarked;
