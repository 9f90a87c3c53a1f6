package dev.twofold.runtime;

import dev.twofold.annotations.Target;
import dev.twofold.runtime.internal.lifecycle.Activity;
import dev.twofold.runtime.internal.monitor.Gauges;
import dev.twofold.runtime.model.TwofoldException;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/**
 * Reports an instance's projections to Micrometer, which you add to your build yourself. Each meter
 * is named {@code twofold.*} and has the tag {@code projection}.
 *
 * <pre>{@code
 * new TwofoldMetrics(twofold).bindTo(registry);
 * }</pre>
 */
public final class TwofoldMetrics implements MeterBinder {
  private final Twofold twofold;

  /** Covers all of the instance's projections that run on the JVM. */
  public TwofoldMetrics(Twofold twofold) {
    this.twofold = twofold;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    twofold.projections().stream()
        .filter(projection -> projection.targets().contains(Target.JVM))
        .forEach(projection ->
            bind(
                twofold.gauges(projection.name()),
                Tags.of("projection", projection.name()),
                registry));
  }

  private static void bind(Gauges gauges, Tags tags, MeterRegistry registry) {
    Activity activity = gauges.activity();
    FunctionCounter.builder("twofold.events", activity, Activity::handled)
        .description("Events that this process has handled and committed")
        .tags(tags)
        .register(registry);
    FunctionCounter.builder("twofold.faults", activity, Activity::faults)
        .description("Failures that have stopped the projection in this process")
        .tags(tags)
        .register(registry);
    Gauge.builder("twofold.lag", gauges, g -> g.lag().map(Long::doubleValue).orElse(Double.NaN))
        .description("Events that readers do not see yet")
        .tags(tags)
        .register(registry);
    Gauge.builder("twofold.parked", gauges, TwofoldMetrics::parked)
        .description("Events that are parked")
        .tags(tags)
        .register(registry);
    Gauge.builder("twofold.working", activity, a -> a.health().isWorking() ? 1 : 0)
        .description("0 if the projection is stopped, waiting, stuck or faulted, and otherwise 1")
        .tags(tags)
        .register(registry);
    TimeGauge.builder(
            "twofold.last.progress",
            activity,
            TimeUnit.MILLISECONDS,
            a ->
                a.lastCommit().map(Instant::toEpochMilli).map(Long::doubleValue).orElse(Double.NaN))
        .description("The time of this process's last commit, since the Unix epoch")
        .tags(tags)
        .register(registry);
    Timer batches =
        Timer.builder("twofold.batch")
            .description("The time from a batch's first event to the end of its commit")
            .tags(tags)
            .register(registry);
    activity.timeBatches(batches::record);
  }

  private static double parked(Gauges gauges) {
    try {
      return (double) gauges.parked();
    } catch (TwofoldException _) {
      return Double.NaN;
    }
  }
}
