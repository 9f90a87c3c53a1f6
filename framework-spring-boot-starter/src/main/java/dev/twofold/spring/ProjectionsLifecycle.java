package dev.twofold.spring;

import dev.twofold.runtime.Twofold;
import java.net.InetSocketAddress;
import java.net.URI;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;

/** Runs the projections from before the web server starts until after it has drained. */
final class ProjectionsLifecycle implements SmartLifecycle {
  private static final Logger LOG = LoggerFactory.getLogger(ProjectionsLifecycle.class);

  /** Below the web server's phases, so a last request can still wait to read its own write. */
  private static final int PHASE = DEFAULT_PHASE - 4096;

  private final Twofold twofold;
  private final TwofoldProperties properties;
  private boolean serving;
  private volatile boolean running;

  ProjectionsLifecycle(Twofold twofold, TwofoldProperties properties) {
    this.twofold = twofold;
    this.properties = properties;
  }

  @Override
  public void start() {
    serve(properties.http());
    String[] names = properties.projections().toArray(String[]::new);
    if (properties.autoStart()) {
      twofold.start(names);
    }
    running = true;
    if (properties.awaitCaughtUp() != null) {
      twofold.awaitCaughtUp(properties.awaitCaughtUp(), names);
    }
  }

  private void serve(TwofoldProperties.Http http) {
    if (http.port() != null && !serving) {
      URI page =
          twofold.serveHttp(
              new InetSocketAddress(http.address(), http.port()),
              http.hosts().toArray(String[]::new));
      serving = true;
      LOG.info("The status page is at {}", page);
    }
  }

  @Override
  public void stop() {
    running = false;
    twofold.stop();
  }

  @Override
  public boolean isRunning() {
    return running;
  }

  @Override
  public int getPhase() {
    return PHASE;
  }
}
