package dev.twofold.runtime;

import dev.twofold.annotations.Target;
import dev.twofold.runtime.emit.Destination;
import dev.twofold.runtime.internal.emit.Emitter;
import dev.twofold.runtime.internal.file.FileFeed;
import dev.twofold.runtime.internal.http.Shown;
import dev.twofold.runtime.internal.http.StatusServer;
import dev.twofold.runtime.internal.kurrent.KurrentSource;
import dev.twofold.runtime.internal.lifecycle.Goal;
import dev.twofold.runtime.internal.lifecycle.Runner;
import dev.twofold.runtime.internal.monitor.Gauges;
import dev.twofold.runtime.internal.monitor.Monitor;
import dev.twofold.runtime.internal.replay.Listeners;
import dev.twofold.runtime.internal.replay.Settings;
import dev.twofold.runtime.internal.sql.SqlStore;
import dev.twofold.runtime.internal.store.MemoryStore;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.model.Commit;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.Progress;
import dev.twofold.runtime.model.ProjectionFailedException;
import dev.twofold.runtime.model.Step;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.MemoryEvents;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Runs projections from a source into a store, and reads what they have built. It is safe for use
 * by many threads.
 *
 * <pre>{@code
 * try (Twofold twofold =
 *     Twofold.builder().eventFile(Path.of("carts.json")).database("jdbc:sqlite:carts.db").build()) {
 *   twofold.run();
 *   Optional<Cart> cart = twofold.readModel(Cart.class).find("cart-1");
 * }
 * }</pre>
 *
 * <p>Methods that take projections' names apply to all projections when given none. Failures are
 * {@link TwofoldException}s.
 */
public final class Twofold implements AutoCloseable {
  private final Projections projections;
  private final EventSource source;
  private final Store store;
  private final Settings settings;
  private final Runner runner;
  private final Monitor monitor;
  private final List<StatusServer> servers = new CopyOnWriteArrayList<>();
  private final @Nullable Emitter emitter;
  private final boolean mustEmit;
  private final Map<String, Runner.Running> following = new ConcurrentSkipListMap<>();

  private Twofold(
      Projections projections,
      EventSource source,
      Store store,
      Settings settings,
      Runner runner,
      @Nullable Emitter emitter,
      boolean mustEmit) {
    this.emitter = emitter;
    this.mustEmit = mustEmit;
    this.projections = projections;
    this.source = source;
    this.store = store;
    this.settings = settings;
    this.runner = runner;
    monitor = new Monitor(projections::named, runner, source, store);
  }

  /** Returns a builder. By default every projection on the class path is stored in memory. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the known projections, in the order of their names. */
  public List<ProjectionDefinition<?>> projections() {
    return projections.all();
  }

  /** Returns the names of the projections that the store holds, known or not. */
  public List<String> storedProjections() {
    return store.projections();
  }

  /**
   * Carries on from the stored checkpoints, and returns once everything that the source holds is
   * committed. A projection whose logic has changed is rebuilt first.
   *
   * @throws ProjectionFailedException if an event stopped a projection. The others still finish,
   *     and further failures are suppressed in the first.
   */
  public List<Progress> run(String... names) {
    return complete(names, Goal.CATCH_UP);
  }

  /**
   * Replays the source from its start into a new generation, then switches readers to it. It
   * resumes a rebuild that was interrupted, and fails as {@link #run} does.
   */
  public List<Progress> rebuild(String... names) {
    return complete(names, Goal.REBUILD);
  }

  private List<Progress> complete(String[] names, Goal goal) {
    List<ProjectionDefinition<?>> chosen = projections.runnable(names);
    if (emitter != null) {
      for (ProjectionDefinition<?> projection : chosen) {
        Interruptible.run(() -> emitter.prepare(projection));
      }
    }
    List<Runner.Running> running = launch(chosen, goal);
    try {
      List<Progress> done = Interruptible.call(() -> runner.join(running));
      if (done.size() < running.size()) {
        throw new TwofoldException("Stopped before catching up. Committed work stays.");
      }
      return done;
    } finally {
      running.forEach(each -> each.outcome().cancel(true));
    }
  }

  private List<Runner.Running> launch(List<ProjectionDefinition<?>> chosen, Goal goal) {
    for (ProjectionDefinition<?> projection : chosen) {
      if (mustEmit && emitter == null && Emitter.emits(projection)) {
        throw new TwofoldException(
            projection.name()
                + " emits events, and its stored checkpoint would move past them unsent. Add --emit (emit() in Java) to send them to "
                + source
                + ", or leave out the database to try it in memory.");
      }
    }
    List<Runner.Running> running = runner.start(chosen, goal);
    return emitter == null ? running : running.stream().map(emitter::accompany).toList();
  }

  /**
   * Runs projections in the background until {@link #close}, or until the source ends. Calling it
   * again restarts those that have stopped.
   */
  public synchronized Twofold start(String... names) {
    List<ProjectionDefinition<?>> stopped =
        projections.runnable(names).stream()
            .filter(d ->
                Optional.ofNullable(following.get(d.name()))
                    .map(r -> r.outcome().isDone())
                    .orElse(true))
            .toList();
    launch(stopped, Goal.FOLLOW)
        .forEach(running -> following.put(running.definition().name(), running));
    return this;
  }

  /**
   * Stops what {@link #start} began, and undoes the open batches. Reads go on working, and it can
   * be started again.
   */
  public synchronized void stop() {
    Interruptible.run(() -> runner.stop(List.copyOf(following.values())));
  }

  /**
   * Waits until every started projection has ended, failed or been closed, and fails as {@link
   * #run} does.
   */
  public List<Progress> awaitStop() {
    return Interruptible.call(() -> runner.join(List.copyOf(following.values())));
  }

  /**
   * Waits until readers see every event that the source holds now. With no names it waits for the
   * started projections, or for all if another process runs them.
   *
   * @throws TwofoldException if the time runs out, or a started projection stops short
   */
  public void awaitCaughtUp(Duration timeout, String... names) {
    awaitPosition(Position.END, timeout, names);
  }

  /** Waits as {@link #awaitCaughtUp} does, but only up to a position, such as that of a write. */
  public void awaitPosition(Position position, Duration timeout, String... names) {
    List<ProjectionDefinition<?>> awaited =
        projections.runnable(names.length > 0 ? names : following.keySet().toArray(String[]::new));
    Interruptible.run(() -> runner.await(awaited, following, position, timeout));
  }

  /** Returns a projection's states as objects. */
  public <S> ReadModel<S> readModel(Class<S> projection) {
    return new ReadModel<>(projections.of(projection), store);
  }

  /** Returns a projection's states as JSON. The projection's classes are not needed. */
  public JsonModel json(String name) {
    return new JsonModel(name, definitionOfStored(name), store);
  }

  /** Returns what an operator can see of a projection and do to it. */
  public Operations operations(String name) {
    ProjectionDefinition<?> definition = definitionOfStored(name);
    // A retried event's result must reach the outbox, whichever process is sending that.
    boolean publishes =
        mustEmit
            || (definition != null
                && definition.resultStream() != null
                && store instanceof SqlStore sql
                && sql.outbox().cursor(name) != null);
    return new Operations(
        name,
        definition,
        source,
        store,
        publishes ? settings.publishingResults() : settings,
        runner.activity(name));
  }

  /**
   * Serves the status page and reads over HTTP on the loopback address, until {@link #close}.
   *
   * @param port 0 for any free one
   * @return the page's address
   */
  @SuppressWarnings(
      "AddressSelection") // The address that is printed must be the one that is bound.
  public URI serveHttp(int port) {
    return serveHttp(new InetSocketAddress("127.0.0.1", port));
  }

  /**
   * As {@link #serveHttp(int)}, on any address. Whoever can reach it can read every state.
   *
   * @param hostNames the names that requests may use, beside {@code localhost} and the address
   */
  public URI serveHttp(InetSocketAddress address, String... hostNames) {
    StatusServer server =
        new StatusServer(
            new Shown(store, projections::named, runner::started, monitor::watch),
            address,
            List.of(hostNames));
    servers.add(server);
    // The history must be there when someone first opens the page.
    projections.all().stream()
        .filter(projection -> projection.targets().contains(Target.JVM))
        .forEach(projection -> monitor.watch(projection.name()));
    return server.uri();
  }

  Gauges gauges(String name) {
    return monitor.watch(name);
  }

  private @Nullable ProjectionDefinition<?> definitionOfStored(String name) {
    return projections
        .named(name)
        .orElseGet(() -> store.generations(name).isEmpty() ? projections.require(name) : null);
  }

  /** Stops all projections, and releases the source and the store. Committed work stays. */
  @Override
  public void close() {
    try (store;
        source;
        runner;
        monitor) {
      servers.forEach(StatusServer::close);
      if (emitter != null) {
        emitter.close();
      }
    }
  }

  /** Collects the settings of a {@link Twofold}. */
  public static final class Builder {
    private final List<ProjectionDefinition<?>> definitions = new ArrayList<>();
    private final Set<String> parking = new HashSet<>();
    private final Set<Settings.Mark> failing = new HashSet<>();
    private @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private Supplier<EventSource> source =
        () ->
            (_, _) -> {
              throw new TwofoldException(
                  "There is no source of events. Give an event file or a KurrentDB connection string.");
            };
    private @Nullable Supplier<Store> store;
    private boolean durable;
    private @Nullable Function<EventSource, Destination> destination;
    private int threads = Runtime.getRuntime().availableProcessors();
    private int maxBatch = Integer.MAX_VALUE;
    private long memory = Runtime.getRuntime().maxMemory() / 5;
    private Duration stuckAfter = Duration.ofSeconds(10);
    private @Nullable Consumer<Step> steps;
    private Consumer<Progress> progress = _ -> {};
    private @Nullable Consumer<Commit> commits;

    private Builder() {}

    /** Adds a projection by its annotated type. If any is added, no other is looked for. */
    public Builder projection(Class<?> type) {
      return projection(Projections.find(Projections.discover(type.getClassLoader()), type));
    }

    /** Adds a projection by its generated definition. */
    public Builder projection(ProjectionDefinition<?> definition) {
      definitions.add(definition);
      return this;
    }

    /** Sets where projections are looked for. The default is the context class loader. */
    public Builder classLoader(ClassLoader loader) {
      this.loader = loader;
      return this;
    }

    /** Reads a JSON array or JSON Lines file of events. */
    public Builder eventFile(Path file) {
      return source((_, after) -> new FileFeed(file, after));
    }

    /** Subscribes to KurrentDB, by a connection string such as {@code kurrentdb://host:2113}. */
    public Builder kurrentDb(String connectionString) {
      source = () -> new KurrentSource(connectionString);
      return this;
    }

    /** Reads any source, such as {@link MemoryEvents}. It is closed with the instance. */
    public Builder source(EventSource source) {
      this.source = () -> source;
      return this;
    }

    /** Stores in SQLite or PostgreSQL, by a JDBC URL. */
    public Builder database(String jdbcUrl) {
      store = () -> SqlStore.open(jdbcUrl);
      durable = !SqlStore.isInMemory(jdbcUrl);
      return this;
    }

    /**
     * Stores in SQLite or PostgreSQL through your own pool, which stays open. On PostgreSQL one
     * connection is kept for locks, so the pool needs at least two.
     */
    public Builder database(DataSource dataSource) {
      store = () -> SqlStore.open(dataSource);
      durable = true;
      return this;
    }

    /**
     * Appends emitted events, links and {@code @OutputState} results to the source, once and in
     * order. It needs a database. Without it nothing is written to the source.
     */
    public Builder emit() {
      destination =
          events -> {
            if (events instanceof Destination own) {
              return own;
            }
            throw new TwofoldException(
                "Emitted events can only be appended to a server, not to a file.");
          };
      return this;
    }

    /** As {@link #emit}, but sends them to another destination. */
    public Builder emitTo(Destination other) {
      destination = _ -> other;
      return this;
    }

    Builder store(Store opened) {
      store = () -> opened;
      return this;
    }

    /**
     * Lets projections go on past a failing event: it and its partition's later events are parked,
     * until {@link Operations#retryParked} or {@link Operations#skipParked}.
     */
    public Builder parkFailures(String... names) {
      parking.addAll(List.of(names));
      return this;
    }

    /**
     * Makes an event fail without calling a projection's handler, so that one on which the handler
     * never returns can be skipped or parked as any failing event can.
     */
    public Builder failEvent(String projection, String streamId, long sequenceNumber) {
      failing.add(new Settings.Mark(projection, streamId, sequenceNumber));
      return this;
    }

    /** Sets how many threads decode events. The default is one for each processor. */
    public Builder threads(int threads) {
      this.threads = (int) positive(threads, "threads");
      return this;
    }

    /** Limits the handled events in one transaction. By default only time and memory limit them. */
    public Builder maxBatchSize(int events) {
      maxBatch = (int) positive(events, "maxBatchSize");
      return this;
    }

    /** Sets roughly how many bytes cached states may take. The default is a fifth of the heap. */
    public Builder cacheSize(long bytes) {
      memory = positive(bytes, "cacheSize");
      return this;
    }

    /**
     * Sets how long a handler or a listener may run before {@link Operations#health} calls it
     * stuck. It is never stopped. The default is 10 seconds.
     */
    public Builder stuckAfter(Duration time) {
      stuckAfter = Duration.ofMillis(positive(time.toMillis(), "stuckAfter, in milliseconds,"));
      return this;
    }

    /** Reports progress after each commit, on the projection's thread. */
    public Builder onProgress(Consumer<Progress> listener) {
      progress = progress.andThen(Listeners.guarded(listener));
      return this;
    }

    /** Reports changes to live read models after their commit, on the projection's thread. */
    public Builder onCommit(Consumer<Commit> listener) {
      Consumer<Commit> guarded = Listeners.guarded(listener);
      commits = commits == null ? guarded : commits.andThen(guarded);
      return this;
    }

    /**
     * Reports the state after each handled event, on the projection's thread. Each event is then
     * committed on its own and its state reloaded from JSON, which is slow: it is for tests and
     * tools. If the listener throws, the projection stops.
     */
    public Builder onStep(Consumer<Step> listener) {
      steps = steps == null ? listener : steps.andThen(listener);
      return this;
    }

    /** Opens the store and returns the instance. Nothing runs yet. */
    public Twofold build() {
      Projections projections =
          new Projections(definitions.isEmpty() ? Projections.discover(loader) : definitions);
      failing.forEach(mark -> projections.require(mark.projection()));
      for (String name : parking) {
        if (projections.require(name).hasShared()) {
          throw new TwofoldException(
              name
                  + " cannot park failures: its shared state depends on the order of all partitions' events.");
        }
      }
      EventSource events = source.get();
      Destination target = destination == null ? null : destination.apply(events);
      if (target != null && !durable) {
        throw new TwofoldException(
            "Emitting needs a durable store, which remembers what was sent. Give one with --db (database() in Java).");
      }
      Store opened = store != null ? store.get() : inMemory(projections);
      Emitter emitter =
          target != null && opened instanceof SqlStore sql
              ? new Emitter(events, sql, target)
              : null;
      Consumer<Progress> listener = progress;
      if (emitter != null) {
        Consumer<Progress> wake = news -> emitter.wake(news.projection());
        listener = wake.andThen(progress);
      }
      Settings settings =
          new Settings(
              maxBatch,
              memory,
              Set.copyOf(parking),
              Set.copyOf(failing),
              steps,
              listener,
              commits,
              emitter != null);
      return new Twofold(
          projections,
          events,
          opened,
          settings,
          new Runner(events, opened, settings, threads, stuckAfter),
          emitter,
          durable && events instanceof Destination);
    }

    private static Store inMemory(Projections projections) {
      return projections.all().stream().anyMatch(ProjectionDefinition::usesSql)
          ? SqlStore.open("jdbc:sqlite::memory:")
          : new MemoryStore();
    }

    private static long positive(long value, String name) {
      if (value < 1) {
        throw new IllegalArgumentException(name + " must be at least 1, not " + value);
      }
      return value;
    }
  }
}
