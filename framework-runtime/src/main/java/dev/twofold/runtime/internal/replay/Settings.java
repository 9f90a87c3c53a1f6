package dev.twofold.runtime.internal.replay;

import dev.twofold.runtime.model.Commit;
import dev.twofold.runtime.model.Progress;
import dev.twofold.runtime.model.Step;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How projections are replayed.
 *
 * @param maxBatch the most handled events in one transaction
 * @param memory how many bytes one projection's states may take, and again its open batch
 * @param parking the projections that park a failing partition instead of stopping
 * @param failing the events that fail without reaching their handlers
 * @param steps told of each handled event, which is then committed and reloaded on its own
 * @param publishesResults whether {@code @OutputState} results go into the outbox
 */
public record Settings(
    int maxBatch,
    long memory,
    Set<String> parking,
    Set<Mark> failing,
    @Nullable Consumer<Step> steps,
    Consumer<Progress> progress,
    @Nullable Consumer<Commit> commits,
    boolean publishesResults) {
  /** An event of one projection. */
  public record Mark(String projection, String streamId, long sequenceNumber) {}

  /** Returns the settings for each of several projections that run at once. */
  public Settings sharedBy(int projections) {
    return with(memory / Math.max(1, projections), publishesResults);
  }

  public Settings publishingResults() {
    return with(memory, true);
  }

  private Settings with(long bytes, boolean publishes) {
    return new Settings(maxBatch, bytes, parking, failing, steps, progress, commits, publishes);
  }
}
