package dev.twofold.runtime.internal.monitor;

import dev.twofold.runtime.internal.lifecycle.Runner;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the gauges that someone has asked for up to date. Until then it has no thread. */
public final class Monitor implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Monitor.class);
  private static final Duration TICK = Duration.ofSeconds(1);

  private final Function<String, Gauges> create;
  private final Map<String, Gauges> watched = new ConcurrentHashMap<>();

  /** Two threads, so that the history goes on while a probe waits for the source. */
  private final ScheduledExecutorService clock =
      Executors.newScheduledThreadPool(
          2, Thread.ofPlatform().name("twofold-monitor").daemon().factory());

  public Monitor(
      Function<String, Optional<ProjectionDefinition<?>>> definitions,
      Runner runner,
      EventSource source,
      Store store) {
    create =
        name ->
            new Gauges(
                name, definitions.apply(name).orElse(null), runner.activity(name), source, store);
  }

  public synchronized Gauges watch(String projection) {
    if (watched.isEmpty() && !clock.isShutdown()) {
      repeat(Gauges::probe);
      repeat(Gauges::sample);
    }
    return watched.computeIfAbsent(projection, create);
  }

  /** Failures are logged, and closing ends the task. */
  private void repeat(Consumer<Gauges> step) {
    var _ =
        clock.scheduleWithFixedDelay(
            () -> watched.values().forEach(gauges -> take(step, gauges)),
            TICK.toMillis(),
            TICK.toMillis(),
            TimeUnit.MILLISECONDS);
  }

  private void take(Consumer<Gauges> step, Gauges gauges) {
    try {
      if (!clock.isShutdown()) {
        step.accept(gauges);
      }
    } catch (RuntimeException e) {
      LOG.debug("A measurement failed", e);
    }
  }

  @Override
  public synchronized void close() {
    clock.shutdownNow();
  }
}
