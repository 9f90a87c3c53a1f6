package dev.twofold.runtime.internal.monitor;

import dev.twofold.runtime.internal.lifecycle.Activity;
import dev.twofold.runtime.internal.replay.Pulse;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.Ledger;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.model.Fault;
import dev.twofold.runtime.model.Progress;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.PartitionedSource;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The measurements of one projection that take work: its lag, its rows, and their history. */
public final class Gauges {
  private static final int SAMPLES_KEPT = 600;
  private static final Duration BETWEEN_PROBES = Duration.ofSeconds(5);

  /**
   * One moment of the history.
   *
   * @param handled how many events this instance had handled by then
   */
  public record Sample(Instant time, Optional<Long> lag, long handled) {}

  private final String name;
  private final Activity activity;
  private final EventSource source;
  private final Store store;
  private final @Nullable SourceProbe probe;
  private final Throttled<Optional<Long>> probes = new Throttled<>(BETWEEN_PROBES);
  private final Throttled<Long> parked = new Throttled<>(Duration.ZERO);
  private final Map<Long, Throttled<Long>> rows = new ConcurrentHashMap<>();
  private final Deque<Sample> history = new ArrayDeque<>();
  private volatile Optional<Long> probedLag = Optional.empty();
  private volatile Map<Fault, Optional<SourceEvent>> failedEvents = Map.of();

  Gauges(
      String name,
      @Nullable ProjectionDefinition<?> definition,
      Activity activity,
      EventSource source,
      Store store) {
    this.name = name;
    this.activity = activity;
    this.source = source;
    this.store = store;
    probe = definition == null ? null : new SourceProbe(source, definition);
  }

  public Activity activity() {
    return activity;
  }

  /** Returns how many events readers do not see yet, unless that cannot be known now. */
  public Optional<Long> lag() {
    if (source.outage().isPresent()) {
      return Optional.empty();
    }
    return needsProbe() ? probedLag : activity.writer().flatMap(Gauges::lagOf);
  }

  /** A job that is level or catching up knows its own lag, and a second read would slow it. */
  private boolean needsProbe() {
    return source instanceof PartitionedSource
        || activity
            .writer()
            .filter(pulse -> pulse.isLevel() || (pulse.isMoving() && isFarBehind(pulse)))
            .isEmpty();
  }

  private static boolean isFarBehind(Pulse pulse) {
    return pulse.progress().map(progress -> progress.fraction() < 1).orElse(true);
  }

  private static Optional<Long> lagOf(Pulse pulse) {
    return pulse.isLevel() ? Optional.of(0L) : pulse.progress().flatMap(Gauges::estimate);
  }

  private static Optional<Long> estimate(Progress progress) {
    return progress
        .remaining()
        .map(left -> (double) left.toNanos() / progress.elapsed().toNanos())
        .map(ratio -> Math.round(progress.handled() * ratio));
  }

  /** Reads the source where that is needed. It blocks for as long as the source is down. */
  void probe() {
    if (probe == null) {
      return;
    }
    if (needsProbe()) {
      probedLag = probes.get(() -> look(probe));
    } else {
      probedLag = lag();
    }
  }

  private Optional<Long> look(SourceProbe probe) {
    try {
      List<Generation> generations = store.generations(name);
      if (generations.isEmpty()) {
        return Optional.empty();
      }
      findFailedEvents(probe, generations);
      return Optional.of(
          probe.lag(
              Generation.liveAmong(generations)
                  .map(live -> live.ledger().checkpoint())
                  .orElse(Checkpoint.START)));
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    } catch (TwofoldException _) {
      // There is no source, or the projection's own job meets this failure and reports it.
      return Optional.empty();
    }
  }

  private void findFailedEvents(SourceProbe probe, List<Generation> generations)
      throws InterruptedException {
    Map<Fault, Optional<SourceEvent>> found = new HashMap<>();
    for (Generation generation : generations) {
      Ledger.Stop stop = generation.ledger().stop();
      if (stop != null) {
        Optional<SourceEvent> known = failedEvents.get(stop.fault());
        found.put(
            stop.fault(),
            known != null ? known : probe.find(stop.fault(), generation.ledger().checkpoint()));
      }
    }
    failedEvents = found;
  }

  /** Returns the event of a fault, once it has been read from the source. */
  public Optional<SourceEvent> eventOf(Fault fault) {
    return failedEvents.getOrDefault(fault, Optional.empty());
  }

  /** Returns how many events the live generation has parked. */
  public long parked() {
    return parked.get(() ->
        store.live(name).filter(live -> live.ledger().parked() > 0).stream()
            .flatMap(live -> store.parkedPartitions(live).values().stream())
            .mapToLong(Long::longValue)
            .sum());
  }

  public long rows(Generation generation) {
    return rows.computeIfAbsent(generation.id(), _ -> new Throttled<>(Duration.ZERO))
        .get(() -> store.countRows(generation));
  }

  synchronized void sample() {
    if (history.size() == SAMPLES_KEPT) {
      history.removeFirst();
    }
    history.add(new Sample(Instant.now(), lag(), activity.handled()));
  }

  public synchronized List<Sample> history() {
    return List.copyOf(history);
  }
}
