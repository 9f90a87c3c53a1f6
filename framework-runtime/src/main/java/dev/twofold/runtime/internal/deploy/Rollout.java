package dev.twofold.runtime.internal.deploy;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import dev.twofold.runtime.deploy.Plan;
import dev.twofold.runtime.deploy.ScriptStatus;
import dev.twofold.runtime.deploy.Version;
import dev.twofold.runtime.internal.kurrent.ScriptService;
import dev.twofold.runtime.model.TwofoldException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Changes a server's scripts, and waits until each change has taken effect. */
public final class Rollout {
  private static final Duration POLL = Duration.ofMillis(100);

  /** How long a script that runs is watched for a fault on its first events. */
  private static final Duration WATCH = Duration.ofMillis(500);

  private final ScriptService server;
  private final Duration patience;

  public Rollout(ScriptService server, Duration patience) {
    this.server = server;
    this.patience = patience;
  }

  public ScriptStatus apply(Plan plan) {
    if (plan.obstacle().isPresent()) {
      throw new TwofoldException(plan.projection() + ": " + plan.obstacle().get());
    }
    History history = new History(server, plan.projection());
    if (!history.current().equals(plan.deployed())) {
      throw new TwofoldException(
          plan.projection() + " has changed on the server since the plan was made. Plan again.");
    }
    String name = plan.serverName();
    switch (plan.action()) {
      case UNCHANGED -> {
        return history.isEnabled() ? awaitRunning(name) : status(name);
      }
      case CREATE -> create(plan);
      case RECREATE -> {
        delete(plan.deployed().orElseThrow().serverName());
        create(plan);
      }
      case UPDATE -> {
        server.update(name, plan.wanted(), properties(plan, "update"));
        if (!history.isEnabled()) {
          return status(name);
        }
        // This has no effect on a script that runs, and restarts one that had faulted.
        server.enable(name);
      }
      case RESET -> {
        disable(name);
        server.update(name, plan.wanted(), properties(plan, History.BEFORE_RESET));
        server.reset(name);
        server.enable(name);
      }
    }
    return awaitRunning(name);
  }

  private void create(Plan plan) {
    String name = plan.serverName();
    Map<String, String> properties = properties(plan, "create");
    if (!poll(patience, () -> server.create(name, plan.wanted(), properties), created -> created)) {
      throw new TwofoldException(server + " already has a projection named " + name);
    }
    Optional<Version> stored =
        poll(patience, () -> new History(server, plan.projection()).current(), Optional::isPresent);
    if (stored.filter(version -> version.script().engine() != plan.wanted().engine()).isPresent()) {
      delete(name);
      throw new TwofoldException(
          "%s has no engine %s, which needs KurrentDB 26.1, so %s was deleted again"
              .formatted(server, plan.wanted().engine(), name));
    }
  }

  private static Map<String, String> properties(Plan plan, String operation) {
    Map<String, String> properties = new TreeMap<>();
    properties.put("tool", Version.TWOFOLD);
    properties.put("operation", operation);
    properties.put("actor", System.getProperty("user.name", ""));
    if (plan.wanted().fingerprint() != null) {
      properties.put("fingerprint", plan.wanted().fingerprint());
    }
    return properties;
  }

  public ScriptStatus enable(String name) {
    server.enable(name);
    return awaitRunning(name);
  }

  public ScriptStatus disable(String name) {
    server.disable(name);
    ScriptStatus status = poll(patience, () -> status(name), ScriptStatus::isStopped);
    if (!status.isStopped()) {
      throw new TwofoldException(name + " has not stopped: it is " + status.status());
    }
    return status;
  }

  public void delete(String name) {
    disable(name);
    server.delete(name);
  }

  /** The server accepts a script that does not compile, and only its status tells. */
  private ScriptStatus awaitRunning(String name) {
    ScriptStatus status =
        poll(patience, () -> status(name), now -> now.isRunning() || now.isFaulted());
    if (status.isRunning()) {
      status = poll(WATCH, () -> status(name), now -> now.progress() >= 100 || now.isFaulted());
    } else if (!status.isFaulted()) {
      throw new TwofoldException(
          "%s is on the server, but is still \"%s\" after %d seconds. A server with RunProjections=System never starts it: it needs RunProjections=All."
              .formatted(name, status.status(), patience.toSeconds()));
    }
    if (status.isFaulted()) {
      throw new TwofoldException(name + " faulted on the server: " + status.reason());
    }
    return status;
  }

  private ScriptStatus status(String name) {
    return server.statuses().stream()
        .filter(status -> status.serverName().equals(name))
        .findFirst()
        .orElseGet(() -> new ScriptStatus(name, name, "Not listed", "", 0));
  }

  /** Asks until the answer is good or the time is up, and returns the last answer. */
  private static <T> T poll(Duration limit, Supplier<T> question, Predicate<T> good) {
    RetryPolicy<T> policy =
        RetryPolicy.<T>builder()
            .handleIf((answer, failure) -> failure == null && !good.test(answer))
            .withMaxRetries(-1)
            .withDelay(POLL)
            .withMaxDuration(limit.plus(POLL))
            .build();
    try {
      return Failsafe.with(policy).get(question::get);
    } catch (FailsafeException e) {
      throw new TwofoldException("Interrupted while waiting", e.getCause());
    }
  }
}
