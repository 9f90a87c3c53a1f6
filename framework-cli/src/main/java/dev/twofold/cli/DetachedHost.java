package dev.twofold.cli;

import dev.twofold.runtime.internal.lifecycle.Outcomes;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.testing.internal.host.Host;
import dev.twofold.testing.internal.host.Step;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs handlers on a thread of their own, so that one which never returns can be left behind. */
final class DetachedHost implements Host {
  private static final Duration GLANCE = Duration.ofMillis(100);

  private final Host host;
  private final BooleanSupplier givesUp;
  private final ExecutorService handlers =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("twofold-handler").daemon().factory());

  /** Takes what tells, while a handler is overdue, whether to fail its event and go on. */
  DetachedHost(Host host, BooleanSupplier givesUp) {
    this.host = host;
    this.givesUp = givesUp;
  }

  @Override
  public String name() {
    return host.name();
  }

  @Override
  public Step apply(SourceEvent event) {
    Future<Step> running = handlers.submit(() -> host.apply(event));
    Step step = await(running, TimedHost.PATIENCE);
    while (step == null && !givesUp.getAsBoolean()) {
      step = await(running, GLANCE);
    }
    running.cancel(true);
    return step == null ? new Step.Failed("The handler did not return") : step;
  }

  private static @Nullable Step await(Future<Step> running, Duration time) {
    try {
      return running.get(time.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException _) {
      return null;
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new TwofoldException("Stopped");
    } catch (ExecutionException e) {
      throw Outcomes.failure("A handler stopped", e);
    }
  }

  /** A handler that still runs may hold the host's connection, so the host closes after it. */
  @Override
  public void close() {
    handlers.execute(host::close);
    handlers.shutdown();
  }
}
