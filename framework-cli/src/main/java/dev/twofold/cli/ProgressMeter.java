package dev.twofold.cli;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Iterators;
import dev.twofold.runtime.model.Progress;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Prints a line for each projection every few seconds, once work has lasted that long. */
final class ProgressMeter implements Consumer<Progress> {
  private static final Duration INTERVAL = Duration.ofSeconds(2);

  private final PrintWriter err;
  private final Map<String, Progress> latest = new HashMap<>();
  private final Map<String, Duration> lastPrinted = new HashMap<>();

  ProgressMeter(PrintWriter err) {
    this.err = err;
  }

  @Override
  public synchronized void accept(Progress progress) {
    String name = progress.projection();
    latest.put(name, progress);
    if (isDue(name, progress.elapsed())) {
      err.println(
          name
              + ": "
              + Words.percent(progress.fraction())
              + ", "
              + Words.count(progress.read(), "event")
              + " read"
              + progress
                  .remaining()
                  .filter(time -> time.toSeconds() > 0)
                  .map(time -> ", about " + time.toSeconds() + " s left")
                  .orElse(""));
    }
  }

  /** Returns the same events, and reports how many have been taken. */
  <T> Iterator<T> counting(String name, Iterator<T> events) {
    Stopwatch watch = Stopwatch.createStarted();
    AtomicLong read = new AtomicLong();
    return Iterators.transform(
        events,
        event -> {
          long count = read.incrementAndGet();
          if (isDue(name, watch.elapsed())) {
            err.println(name + ": " + Words.count(count, "event") + " read");
          }
          return event;
        });
  }

  private synchronized boolean isDue(String name, Duration elapsed) {
    boolean due =
        elapsed.minus(lastPrinted.getOrDefault(name, Duration.ZERO)).compareTo(INTERVAL) >= 0;
    if (due) {
      lastPrinted.put(name, elapsed);
    }
    return due;
  }

  /** Returns how many events have reached a projection's handlers in this run. */
  synchronized long handled(String projection) {
    Progress progress = latest.get(projection);
    return progress == null ? 0 : progress.handled();
  }
}
