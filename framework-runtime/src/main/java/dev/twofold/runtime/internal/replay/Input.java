package dev.twofold.runtime.internal.replay;

import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A projection's chunks, which can be rewound to the last commit. A short way back is replayed from
 * memory, and a long one is read from the source again, so memory stays bounded.
 */
final class Input implements AutoCloseable {
  private static final int MAX_KEPT_BATCHES = 16;

  private final SharedReads reads;
  private final ProjectionDefinition<?> definition;
  private final Deque<Chunk> rewound = new ArrayDeque<>();
  private final Deque<Chunk> sinceCommit = new ArrayDeque<>();
  private boolean keptAll = true;
  private int keptWeight;
  private Tap tap;

  Input(SharedReads reads, ProjectionDefinition<?> definition, Checkpoint after) {
    this.reads = reads;
    this.definition = definition;
    this.tap = reads.open(definition, after);
  }

  @Nullable Chunk poll(long nanos) throws InterruptedException {
    Chunk chunk = rewound.isEmpty() ? tap.poll(nanos) : rewound.poll();
    if (chunk != null && keptAll) {
      sinceCommit.add(chunk.again(chunk.from()));
      keptWeight += chunk.weight();
      if (keptWeight > MAX_KEPT_BATCHES) {
        sinceCommit.clear();
        keptAll = false;
      }
    }
    return chunk;
  }

  boolean hasMore() {
    return !rewound.isEmpty() || !tap.isEmpty();
  }

  /** Notes that everything polled is committed. */
  void committed() {
    sinceCommit.clear();
    keptAll = true;
    keptWeight = 0;
  }

  /** Notes that everything before an event of the last chunk is committed. */
  void committedBefore(Chunk chunk, int index) {
    committed();
    sinceCommit.add(chunk.again(index));
  }

  void rewind(Checkpoint lastCommit) {
    if (keptAll) {
      sinceCommit.reversed().forEach(rewound::addFirst);
    } else {
      rewound.clear();
      reads.close(tap);
      tap = reads.open(definition, lastCommit);
    }
    committed();
  }

  @Override
  public void close() {
    reads.close(tap);
  }
}
