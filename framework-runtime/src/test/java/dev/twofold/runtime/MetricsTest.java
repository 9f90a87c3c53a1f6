package dev.twofold.runtime;

import static dev.twofold.runtime.Fixtures.PATIENCE;
import static dev.twofold.runtime.Fixtures.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetricsTest extends StoreFixture {
  private final MeterRegistry registry = new SimpleMeterRegistry();

  @Override
  Twofold.Builder onStore() {
    return Twofold.builder();
  }

  private double value(String meter, String projection) {
    return registry
        .get(meter)
        .tag("projection", projection)
        .meter()
        .measure()
        .iterator()
        .next()
        .getValue();
  }

  @Test
  void countsWhatIsCommittedParkedAndLeftBehindAFault() {
    Twofold twofold =
        open(
            new Accounts(),
            b -> b.projection(new Accounts().with(a -> a.name = "parks")).parkFailures("parks"));
    new TwofoldMetrics(twofold).bindTo(registry);
    assertThat(value("twofold.last.progress", "accounts")).isNaN();
    add("a", 1);
    add("b", 1);
    events.append("account-a", "Failed", "{}");
    add("a", 1);
    add("b", 1);
    double started = System.currentTimeMillis() / 1000.0 - 1;
    twofold.start();

    await().until(() -> value("twofold.lag", "accounts") == 3);
    assertThat(value("twofold.events", "accounts")).isEqualTo(2);
    assertThat(value("twofold.faults", "accounts")).isEqualTo(1);
    assertThat(value("twofold.working", "accounts")).isZero();
    assertThat(value("twofold.last.progress", "accounts")).isBetween(started, started + 600);
    Timer batches = registry.get("twofold.batch").tag("projection", "accounts").timer();
    assertThat(batches.totalTime(TimeUnit.NANOSECONDS)).isPositive();

    await().until(() -> value("twofold.lag", "parks") == 0);
    assertThat(value("twofold.parked", "parks")).isEqualTo(2);
    assertThat(value("twofold.faults", "parks")).isZero();
    assertThat(value("twofold.working", "parks")).isEqualTo(1);
  }

  /** The source gives 2,048 events at a time, so the first stop is within one of its batches. */
  @ParameterizedTest
  @ValueSource(ints = {9216, 10_240})
  void knowsTheLagInTheMiddleOfAReplay(int handled) {
    IntStream.range(0, 20_000).forEach(i -> add("a", 1));
    Semaphore allowed = new Semaphore(handled);
    Twofold twofold =
        open(
            new Accounts().with(a -> a.hook = (event, effects) -> allowed.acquireUninterruptibly()),
            b -> b.maxBatchSize(1024));
    new TwofoldMetrics(twofold).bindTo(registry);
    try {
      twofold.start();
      await().until(() -> value("twofold.events", "accounts") > 9000);
      assertThat(value("twofold.lag", "accounts")).isBetween(8000.0, 13_000.0);
    } finally {
      allowed.release(20_000);
    }
    twofold.awaitCaughtUp(PATIENCE);
    await().until(() -> value("twofold.lag", "accounts") == 0);
  }
}
