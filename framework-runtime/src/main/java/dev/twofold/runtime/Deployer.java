package dev.twofold.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twofold.annotations.Target;
import dev.twofold.runtime.deploy.OnChange;
import dev.twofold.runtime.deploy.Plan;
import dev.twofold.runtime.deploy.ScriptStatus;
import dev.twofold.runtime.deploy.ServerScript;
import dev.twofold.runtime.deploy.Version;
import dev.twofold.runtime.internal.deploy.History;
import dev.twofold.runtime.internal.deploy.Planning;
import dev.twofold.runtime.internal.deploy.Rollout;
import dev.twofold.runtime.internal.deploy.ServerStates;
import dev.twofold.runtime.internal.json.JsonText;
import dev.twofold.runtime.internal.kurrent.ScriptService;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Manages projections' scripts on a KurrentDB server.
 *
 * <pre>{@code
 * try (Deployer server = Deployer.connect("kurrentdb://admin:secret@localhost:2113")) {
 *   server.deploy(CartCounter.class, OnChange.RESET);
 *   Optional<CartCounter> cart = server.state(CartCounter.class, "cart-1");
 * }
 * }</pre>
 *
 * <p>Failures are {@link TwofoldException}s. A deployment that was cut off is finished by the next.
 * The server hands out states without the order of their keys, so a map that is not sorted may come
 * in any order.
 */
public final class Deployer implements AutoCloseable {
  private final ScriptService server;
  private final Rollout rollout;

  private Deployer(String connectionString, Duration patience) {
    server = new ScriptService(connectionString);
    rollout = new Rollout(server, patience);
  }

  /** Returns a deployer that waits 30 seconds for a script to start or stop. */
  public static Deployer connect(String connectionString) {
    return connect(connectionString, Duration.ofSeconds(30));
  }

  /** Returns a deployer that waits this long for a script to start or stop. */
  public static Deployer connect(String connectionString, Duration patience) {
    if (patience.isNegative() || patience.isZero()) {
      throw new IllegalArgumentException("patience must be positive, not " + patience);
    }
    return new Deployer(connectionString, patience);
  }

  /** Plans and applies. It does nothing if the server already has this script. */
  public ScriptStatus deploy(Class<?> projection, OnChange choice) {
    return apply(plan(projection, choice));
  }

  /** Returns what deploying would do, and changes nothing. */
  public Plan plan(Class<?> projection, OnChange choice) {
    return plan(definition(projection), choice);
  }

  /** As {@link #plan(Class, OnChange)}, for a generated definition. */
  public Plan plan(ProjectionDefinition<?> projection, OnChange choice) {
    String name = projection.name();
    return new Planning(server, name, new History(server, name), script(projection), choice).plan();
  }

  /** Returns the plan for going back to the last script that differs from the deployed one. */
  public Plan planRollback(String name, OnChange choice) {
    History history = new History(server, name);
    Version earlier =
        history.versions().reversed().stream()
            .filter(version ->
                history.current().stream()
                    .noneMatch(now -> now.script().hasSameContent(version.script())))
            .findFirst()
            .orElseThrow(() -> new TwofoldException(name + " has no earlier version on " + server));
    return new Planning(server, name, history, earlier.script(), choice).plan();
  }

  /** Returns the plan for going back to a {@linkplain Version#number numbered} version. */
  public Plan planRollback(String name, int version, OnChange choice) {
    History history = new History(server, name);
    List<Version> versions = history.versions();
    if (version < 1 || version > versions.size()) {
      throw new TwofoldException(
          name + " has no version " + version + ". See: twofold history " + name);
    }
    return new Planning(server, name, history, versions.get(version - 1).script(), choice).plan();
  }

  /**
   * Carries out a plan, and waits until the script runs.
   *
   * @throws TwofoldException if the plan has an obstacle or is out of date, or the script faults
   */
  public ScriptStatus apply(Plan plan) {
    return rollout.apply(plan);
  }

  /** Returns every script on the server, its own system projections too. */
  public List<ScriptStatus> status() {
    return server.statuses();
  }

  /** Returns a projection's status, or nothing if it is not deployed. */
  public Optional<ScriptStatus> status(String name) {
    return status().stream()
        .filter(status -> status.projection().equals(name) || status.serverName().equals(name))
        .findFirst();
  }

  /** Returns the scripts that a projection has had, oldest first, whoever deployed them. */
  public List<Version> history(String name) {
    return new History(server, name).versions();
  }

  /** Starts a script from its checkpoint, and waits until it runs. */
  public ScriptStatus enable(String name) {
    return rollout.enable(serverName(name));
  }

  /** Stops a script, and waits until it has written its checkpoint. */
  public ScriptStatus disable(String name) {
    return rollout.disable(serverName(name));
  }

  /**
   * Deletes a script and its checkpoint, or the note that a JVM emits in its place. Its history and
   * its emitted events stay.
   */
  public void delete(String name) {
    if (status(name).isEmpty() && server.jvmEmits(name)) {
      server.forgetJvm(name);
    } else {
      rollout.delete(serverName(name));
    }
  }

  /**
   * Returns an unpartitioned projection's state on the server, or nothing before its first event.
   */
  public <S> Optional<S> state(Class<S> projection) {
    ProjectionDefinition<S> definition = definition(projection);
    ReadModel.requireUnpartitioned(definition);
    return state(definition, "");
  }

  /**
   * Returns a partition's state on the server. The key is as for {@link ReadModel#find(Object)}.
   */
  public <S> Optional<S> state(Class<S> projection, Object key) {
    return state(definition(projection), key);
  }

  /** As {@link #state(Class, Object)}, for a generated definition. */
  public <S> Optional<S> state(ProjectionDefinition<S> projection, Object key) {
    String partition = ReadModel.partition(projection, key);
    return ServerStates.stored(server.state(serverName(projection.name()), partition))
        .map(json -> ReadModel.state(projection, partition, json));
  }

  /** Returns a state as JSON. The empty key is an unpartitioned state, or else the shared one. */
  public Optional<String> stateJson(String name, String partition) {
    return ServerStates.stored(server.state(serverName(name), partition)).map(JsonText::visible);
  }

  /** Returns a published result as JSON. */
  public Optional<String> resultJson(String name, String partition) {
    return ServerStates.stored(server.result(serverName(name), partition)).map(JsonText::visible);
  }

  private String serverName(String name) {
    return status(name)
        .orElseThrow(() -> new TwofoldException(name + " is not deployed on " + server))
        .serverName();
  }

  private static <S> ProjectionDefinition<S> definition(Class<S> type) {
    return Projections.find(Projections.discover(type.getClassLoader()), type);
  }

  private static ServerScript script(ProjectionDefinition<?> projection) {
    if (!projection.targets().contains(Target.JS)) {
      throw new TwofoldException(
          projection.name()
              + " runs only on the JVM. Add Target.JS to its @Projection to deploy it.");
    }
    try (InputStream in =
        projection.getClass().getClassLoader().getResourceAsStream(projection.scriptResource())) {
      if (in == null) {
        throw new TwofoldException(
            projection.name() + " has no script. Compile it with javac, which generates one.");
      }
      return new ServerScript(
          new String(in.readAllBytes(), UTF_8),
          projection.engine(),
          projection.emits(),
          projection.fingerprint());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    server.close();
  }
}
