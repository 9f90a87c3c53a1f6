package dev.twofold.runtime.internal.replay;

import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.model.Progress;
import dev.twofold.runtime.model.Role;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/** Counts what a run has committed, and reports its progress. */
public final class Meter {
  private final String projection;
  private final Consumer<Progress> listener;
  public final Pulse pulse;
  private final long started = System.nanoTime();
  private long opened = started;
  private long read;
  private long handled;
  private double firstFraction = Double.NaN;

  public Meter(String projection, Consumer<Progress> listener, Pulse pulse) {
    this.pulse = pulse;
    this.projection = projection;
    this.listener = listener;
  }

  /** Notes that a batch begins after a pause. */
  void opened() {
    opened = System.nanoTime();
  }

  void committed(Generation before, Generation after, long moreRead, int moreHandled) {
    read += moreRead;
    handled += moreHandled;
    if (Double.isNaN(firstFraction)) {
      // A source that has grown since the last run makes the stored fraction too high.
      firstFraction =
          before.ledger().fraction() <= after.ledger().fraction()
              ? before.ledger().fraction()
              : after.ledger().fraction();
    }
    Progress progress = progress(after);
    pulse.committed(progress, moreHandled, Duration.ofNanos(System.nanoTime() - opened));
    listener.accept(progress);
    opened();
  }

  public Progress progress(Generation generation) {
    Duration elapsed = Duration.ofNanos(System.nanoTime() - started);
    double fraction = generation.ledger().fraction();
    double done = fraction - firstFraction;
    Optional<Duration> remaining =
        done > 0
            ? Optional.of(Duration.ofNanos((long) (elapsed.toNanos() * (1 - fraction) / done)))
            : Optional.empty();
    return new Progress(
        projection,
        generation.role() != Role.LIVE,
        generation.position(),
        read,
        handled,
        fraction,
        elapsed,
        remaining);
  }
}
