package dev.twofold.runtime.internal.lifecycle;

import dev.twofold.runtime.internal.replay.Meter;
import dev.twofold.runtime.internal.replay.Pulse;
import dev.twofold.runtime.internal.store.ConflictException;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.StoreUnavailableException;
import dev.twofold.runtime.model.ProjectionFailedException;
import dev.twofold.runtime.model.Role;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.SourceUnavailableException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets a worker that follows the live generation take its share of a rebuild that another began.
 */
final class RebuildHelp implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RebuildHelp.class);
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(5);

  private final Worker.Site site;
  private @Nullable Thread helper;

  /** The last generation that could not be helped, or 0. */
  private volatile long failed;

  RebuildHelp(Worker.Site site) {
    this.site = site;
  }

  void offer(Generation live, List<Generation> all) {
    for (Generation other : all) {
      if (other.role() == Role.BUILDING
          && other.blueprint().equals(live.blueprint())
          && other.ledger().stop() == null
          && other.id() != failed
          && (helper == null || !helper.isAlive())) {
        helper = Thread.ofPlatform().name("twofold-rebuild").daemon().start(() -> help(other));
      }
    }
  }

  private void help(Generation building) {
    Meter meter =
        new Meter(building.projection(), site.settings().progress(), new Pulse((_, _) -> {}));
    try (Worker worker = new Worker(site, Goal.REBUILD, meter, building)) {
      while (site.store().generations(building.projection()).stream()
          .anyMatch(g -> worker.isFor(g) && g.role() == Role.BUILDING)) {
        try {
          worker.work(building);
        } catch (ConflictException _) {
          LOG.debug("The share of {}'s rebuild has changed", building.projection());
        }
      }
    } catch (InterruptedException _) {
      // Its worker has closed.
    } catch (StoreUnavailableException | SourceUnavailableException | ProjectionFailedException e) {
      LOG.warn("{} leaves its rebuild for now. {}", building.projection(), e.getMessage());
    } catch (TwofoldException e) {
      failed = building.id();
      LOG.warn("{} leaves its rebuild. {}", building.projection(), e.getMessage());
    }
  }

  @Override
  public void close() {
    if (helper != null) {
      helper.interrupt();
      boolean interrupted = Thread.interrupted();
      try {
        helper.join(STOP_PATIENCE);
      } catch (InterruptedException _) {
        interrupted = true;
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
