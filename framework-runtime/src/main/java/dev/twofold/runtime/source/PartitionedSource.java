package dev.twofold.runtime.source;

import java.util.Map;
import java.util.Set;

/**
 * A log that is ordered only within each of its partitions, such as a Kafka topic. Workers that
 * share a database divide the partitions among them. Its checkpoints hold {@link Offsets}, and its
 * batches give each event's {@linkplain Batch#origins origin}.
 */
public interface PartitionedSource extends EventSource {
  /**
   * Returns where the log ends now.
   *
   * @param stored a checkpoint that was read before this call
   * @throws SourceMismatchException if it is not a place in this log
   */
  Offsets ends(Checkpoint stored) throws InterruptedException;

  /** Starts a read of some partitions. The others' offsets stay as the checkpoint has them. */
  Feed openPartitions(Set<Integer> partitions, Checkpoint after) throws InterruptedException;

  /** Joins the workers that divide the partitions under a name. */
  Membership join(String group);

  /** Discards what the source keeps for a group that is of no more use, if it can. */
  void forget(String group);

  /** Returns whether one worker must read all partitions, since streams move between them. */
  boolean needsOneWorker();

  /** A worker's place in a group. It only spreads the work: the store keeps the data right. */
  interface Membership extends AutoCloseable {
    /**
     * Returns the partitions that are this worker's now, and throws if the group is lost for good.
     */
    Set<Integer> assigned();

    /** Returns all of the log's partitions. */
    Set<Integer> partitions();

    /** Publishes committed offsets for monitoring, without waiting. They are never read back. */
    void mirror(Map<Integer, Long> offsets);

    @Override
    void close();
  }
}
