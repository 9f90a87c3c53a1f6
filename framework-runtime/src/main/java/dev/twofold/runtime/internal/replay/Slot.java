package dev.twofold.runtime.internal.replay;

import dev.twofold.runtime.source.Batch;
import org.jspecify.annotations.Nullable;

/** One partition in memory. It is absent if it has neither a state nor JSON. */
final class Slot<S> {
  final String key;
  @Nullable S state;

  /** The state's JSON, while that is all there is. */
  byte @Nullable [] json;

  byte @Nullable [] result;
  int origin = Batch.NO_ORIGIN;
  boolean stored;
  boolean changed;
  int jsonLength;

  Slot(String key) {
    this.key = key;
  }
}
