package dev.twofold.runtime.internal.replay;

import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import org.jspecify.annotations.Nullable;

/**
 * A batch, with what is the same for every projection that gets it.
 *
 * @param start the checkpoint before the batch
 * @param weight how many batches of ordinary size it is worth in memory, and at least one
 * @param bodies null if only one projection gets it
 */
record Parcel(Checkpoint start, Batch batch, int weight, @Nullable SharedBodies bodies) {
  Parcel(Checkpoint start, Batch batch, @Nullable SharedBodies bodies) {
    this(start, batch, weigh(batch), bodies);
  }

  private static int weigh(Batch batch) {
    long bytes = 0;
    for (SourceEvent event : batch.events()) {
      bytes += event.size();
    }
    return (int) Math.max(1, bytes / Batch.MAX_BYTES);
  }
}
