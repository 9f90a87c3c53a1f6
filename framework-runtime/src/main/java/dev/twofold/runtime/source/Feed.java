package dev.twofold.runtime.source;

/** One read of a source. */
public interface Feed extends AutoCloseable {
  /**
   * Waits for the next events, or for news that the read has caught up. Outages are waited out. It
   * is not called again after a batch that {@linkplain Batch.Tail#END ends} the source.
   */
  Batch next() throws InterruptedException;

  @Override
  void close();
}
