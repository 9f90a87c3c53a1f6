package dev.twofold.runtime.internal.replay;

/**
 * How many events the next batch may hold. After a failure, batches narrow until the failing event
 * is alone in one, so that everything before it is committed and nothing of it.
 */
final class BatchLimit {
  private final int max;

  /** How many of the coming events may be the failing one, or come before it. */
  private int suspects;

  private int limit;

  BatchLimit(int max) {
    this.max = max;
    this.limit = max;
  }

  int get() {
    return limit;
  }

  void failed(int size, boolean atLastEvent) {
    suspects = size;
    limit = atLastEvent ? size - 1 : size / 2;
  }

  void committed(int size) {
    suspects = Math.max(0, suspects - size);
    limit = suspects == 0 ? max : Math.min(limit, (suspects + 1) / 2);
  }
}
