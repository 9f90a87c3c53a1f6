package dev.twofold.runtime.internal.replay;

import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import org.jspecify.annotations.Nullable;

/**
 * A batch, with what is the same for every projection that gets it.
 *
 * @param start the checkpoint before the batch
 * @param bytes the size of its bodies and metadata
 * @param bodies null if only one projection gets it
 */
record Parcel(Checkpoint start, Batch batch, long bytes, @Nullable SharedBodies bodies) {
  Parcel(Checkpoint start, Batch batch, @Nullable SharedBodies bodies) {
    this(start, batch, size(batch), bodies);
  }

  /** Returns how many batches of ordinary size it is worth in memory, and at least one. */
  int weight() {
    return (int) Math.max(1, bytes / Batch.MAX_BYTES);
  }

  private static long size(Batch batch) {
    long bytes = 0;
    for (SourceEvent event : batch.events()) {
      bytes += event.size();
    }
    return bytes;
  }
}
