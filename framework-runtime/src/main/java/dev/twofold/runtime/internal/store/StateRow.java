package dev.twofold.runtime.internal.store;

import dev.twofold.runtime.source.Batch;
import org.jspecify.annotations.Nullable;

/**
 * A partition's state and result, as JSON in UTF-8.
 *
 * @param origin the one partition of the source that may change it, or {@link Batch#NO_ORIGIN}
 */
@SuppressWarnings("ArrayRecordComponent") // Rows are only carried, never compared.
public record StateRow(String partition, byte[] state, byte @Nullable [] result, int origin) {
  /** Returns the fault of a stream whose events are in two partitions of the source. */
  public static RejectedDataException moved(int origin, int other) {
    return new RejectedDataException(
        "This stream has events in topic partitions "
            + Math.min(origin, other)
            + " and "
            + Math.max(origin, other)
            + ", so workers cannot keep their order. Were partitions added, or is the stream not the record's key?"
            + " Rebuild with --one-worker, which merges the partitions by timestamp.",
        null);
  }
}
