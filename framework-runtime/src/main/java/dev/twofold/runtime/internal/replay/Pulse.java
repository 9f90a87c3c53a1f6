package dev.twofold.runtime.internal.replay;

import dev.twofold.runtime.model.Progress;
import dev.twofold.runtime.model.SourceEvent;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A job's signs of life, for other threads to read. It is written per batch, never per event. */
public final class Pulse {
  /** Longer than a usual batch, so that a job which keeps up with a busy source is level. */
  private static final long LEVEL_NANOS = Duration.ofSeconds(2).toNanos();

  /** Longer than a batch that slow commits have stretched. */
  private static final long MOVING_NANOS = Duration.ofSeconds(10).toNanos();

  /** Told of each commit, on the job's thread. */
  @FunctionalInterface
  public interface BatchListener {
    void committed(int handled, Duration took);
  }

  private final BatchListener batches;
  private volatile Supplier<@Nullable SourceEvent> handling = () -> null;
  private volatile long beatAt = System.nanoTime();
  private volatile long levelAt = System.nanoTime() - LEVEL_NANOS;
  private volatile boolean cancelled;
  private volatile boolean drained;
  private volatile boolean standingBy;
  private volatile @Nullable String outage;
  private volatile @Nullable Progress progress;

  public Pulse(BatchListener batches) {
    this.batches = batches;
  }

  /** Notes that a replay has begun, and how to ask it for the event in its handler. */
  void replaying(Supplier<@Nullable SourceEvent> current) {
    handling = current;
    drained = false;
    standingBy = false;
    beatAt = System.nanoTime();
  }

  void committed(Progress latest, int handled, Duration took) {
    progress = latest;
    drained = false;
    outage = null;
    beatAt = System.nanoTime();
    batches.committed(handled, took);
  }

  void paused(Replay.Pause pause, boolean moreWaiting) {
    beatAt = System.nanoTime();
    // Silence alone proves nothing: the source may still be searching or connecting.
    if (pause != Replay.Pause.QUIET) {
      drained = !moreWaiting;
    }
    if (drained) {
      levelAt = beatAt;
      outage = null;
    }
  }

  /** Notes that the work is another process's for now. */
  public void standBy() {
    rest();
    standingBy = true;
    outage = null;
  }

  /** Notes that the job is waiting out a failure. */
  public void waitOut(@Nullable String failure) {
    rest();
    outage = failure;
  }

  /** Lets go of the replay, and with it of its cached states. */
  public void rest() {
    handling = () -> null;
    beatAt = System.nanoTime();
  }

  /** Goes with the interrupt that stops a job, which a handler or a listener may use up. */
  public void cancel() {
    cancelled = true;
  }

  public boolean isCancelled() {
    return cancelled;
  }

  public void throwIfCancelled() throws InterruptedException {
    if (Thread.interrupted() || cancelled) {
      throw new InterruptedException();
    }
  }

  /** Returns a value that changes whenever the job commits, idles or retries. */
  public long lastBeat() {
    return beatAt;
  }

  /** Returns the last event that reached a handler in the open batch. */
  public @Nullable SourceEvent handling() {
    return handling.get();
  }

  /** Returns whether it has recently had nothing left to read. */
  public boolean isLevel() {
    return System.nanoTime() - levelAt < LEVEL_NANOS;
  }

  /** Returns whether it has recently committed or begun, and has met no outage since. */
  public boolean isMoving() {
    return outage == null && System.nanoTime() - beatAt < MOVING_NANOS;
  }

  public boolean isStandingBy() {
    return standingBy;
  }

  public Optional<String> outage() {
    return Optional.ofNullable(outage);
  }

  public Optional<Progress> progress() {
    return Optional.ofNullable(progress);
  }
}
