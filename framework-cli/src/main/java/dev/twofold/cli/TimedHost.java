package dev.twofold.cli;

import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.host.Host;
import dev.twofold.testing.internal.host.Step;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Names the event and the line of a handler that has not returned. */
final class TimedHost implements Host {
  static final Duration PATIENCE = Duration.ofSeconds(2);

  private record Call(SourceEvent event, Thread thread, long nanoTime) {}

  private final Host host;
  private final ProjectionDefinition<?> projection;
  private final Consumer<String> warn;
  private final AtomicReference<@Nullable Call> unreported = new AtomicReference<>();
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("twofold-watchdog").daemon().factory());

  TimedHost(Host host, ProjectionDefinition<?> projection, Consumer<String> warn) {
    this.host = host;
    this.projection = projection;
    this.warn = warn;
    var _ = clock.scheduleWithFixedDelay(this::look, 0, 100, TimeUnit.MILLISECONDS);
  }

  @Override
  public String name() {
    return host.name();
  }

  @Override
  public Step apply(SourceEvent event) {
    unreported.set(new Call(event, Thread.currentThread(), System.nanoTime()));
    try {
      return host.apply(event);
    } finally {
      unreported.set(null);
    }
  }

  private void look() {
    Call call = unreported.get();
    if (call != null
        && System.nanoTime() - call.nanoTime() > PATIENCE.toNanos()
        && unreported.compareAndSet(call, null)) {
      String place =
          OwnCode.line(call.thread().getStackTrace(), projection)
              .map(line -> ", at " + line)
              .orElse("");
      warn.accept(
          Words.printable(
              "%s: the handler of %s has not returned for %d s%s."
                  .formatted(projection.name(), call.event(), PATIENCE.toSeconds(), place)));
    }
  }

  @Override
  public void close() {
    clock.shutdownNow();
    host.close();
  }
}
