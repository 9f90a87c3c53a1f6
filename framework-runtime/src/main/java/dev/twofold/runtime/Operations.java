package dev.twofold.runtime;

import static java.util.Objects.requireNonNull;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.twofold.runtime.internal.lifecycle.Activity;
import dev.twofold.runtime.internal.replay.Backlog;
import dev.twofold.runtime.internal.replay.Settings;
import dev.twofold.runtime.internal.replay.Unparking;
import dev.twofold.runtime.internal.store.Blueprint;
import dev.twofold.runtime.internal.store.Changes;
import dev.twofold.runtime.internal.store.ConflictException;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.Ledger;
import dev.twofold.runtime.internal.store.LiveRows;
import dev.twofold.runtime.internal.store.LostStatesException;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.model.Fault;
import dev.twofold.runtime.model.Health;
import dev.twofold.runtime.model.ParkedEvent;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.Role;
import dev.twofold.runtime.model.Status;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.model.Workers;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What an operator can see of one projection and do to it, also while another process runs it. */
public final class Operations {
  private static final RetryPolicy<Object> BESIDE_A_WRITER =
      RetryPolicy.builder().handle(ConflictException.class).withMaxRetries(200).build();

  private final String name;
  private final @Nullable ProjectionDefinition<?> definition;
  private final EventSource source;
  private final Store store;
  private final Settings settings;
  private final Activity activity;

  Operations(
      String name,
      @Nullable ProjectionDefinition<?> definition,
      EventSource source,
      Store store,
      Settings settings,
      Activity activity) {
    this.activity = activity;
    this.name = name;
    this.definition = definition;
    this.source = source;
    this.store = store;
    this.settings = settings;
  }

  /** Returns how the projection is doing. It answers even while the database is down. */
  public Health health() {
    return activity.health();
  }

  /** Returns the stored generations, oldest first. There is none before the first run. */
  public List<Status> status() {
    return Failsafe.with(BESIDE_A_WRITER)
        .get(() -> store.generations(name).stream().map(this::status).toList());
  }

  private Status status(Generation generation) {
    Ledger ledger = generation.ledger();
    return new Status(
        name,
        generation.id(),
        generation.role(),
        generation.blueprint().fingerprint(),
        store.isLeased(generation),
        generation.position(),
        ledger.fraction(),
        rows(generation),
        ledger.handled(),
        store.parkedPartitions(generation).values().stream().mapToLong(Long::longValue).sum(),
        Optional.ofNullable(ledger.stop()).map(Ledger.Stop::fault));
  }

  private long rows(Generation generation) {
    try {
      return store.countRows(generation);
    } catch (LostStatesException _) {
      // Its health says so, and the other generations must still be listed.
      return 0;
    }
  }

  /** Returns who works on the live generation, if it is read from Kafka. */
  public Optional<Workers> workers() {
    return store.live(name).flatMap(live -> store.claims().flatMap(claims -> claims.workers(live)));
  }

  /** Returns how many of the projection's events readers do not see yet. It reads them to count. */
  public long lag() {
    Checkpoint checkpoint =
        store.live(name).map(live -> live.ledger().checkpoint()).orElse(Checkpoint.START);
    return Interruptible.call(() -> Backlog.read(source, definition(), checkpoint, Position.END))
        .events();
  }

  /**
   * Switches readers to the generation that was live before. It carries on from its own checkpoint
   * when its version of the code runs. A second call undoes the first.
   */
  public void switchBack() {
    Failsafe.with(BESIDE_A_WRITER)
        .run(() ->
            store.promote(
                last(
                    g -> g.role() == Role.PREVIOUS || g.role() == Role.REJECTED,
                    "has no previous generation"),
                Position.END,
                Role.REJECTED));
  }

  /**
   * Drops unfinished rebuilds, which stops whoever runs them, and returns whether there were any.
   */
  public boolean cancelRebuild() {
    List<Generation> building =
        store.generations(name).stream().filter(g -> g.role() == Role.BUILDING).toList();
    building.forEach(store::drop);
    return !building.isEmpty();
  }

  /**
   * Moves the checkpoint past the event that stopped the projection or its rebuild, and returns
   * that event. A later rebuild meets it again.
   */
  public Fault skipFailedEvent() {
    return Failsafe.with(BESIDE_A_WRITER)
        .get(() -> {
          Generation stopped =
              last(
                  g ->
                      g.ledger().stop() != null
                          && (g.role() == Role.LIVE || g.role() == Role.BUILDING),
                  "is not stopped at an event");
          Ledger.Stop stop = requireNonNull(stopped.ledger().stop());
          try (Store.Transaction transaction = store.begin(stopped)) {
            transaction.commit(Changes.of(stopped.ledger().at(stop.after(), null)));
          }
          return stop.fault();
        });
  }

  /** Returns the live generation's parked events in order, from a {@link ParkedEvent#number}. */
  public List<ParkedEvent> parked(long from, int size) {
    return new LiveRows(name, store).read(live -> store.parked(live, null, from, size), List.of());
  }

  /**
   * Handles a partition's parked events in order, and returns how many there were.
   *
   * @throws ProjectionFailedException if one fails; it and the later ones stay parked
   */
  public long retryParked(String partition) {
    long handled = 0;
    while (unparkFirst(partition, false)) {
      handled++;
    }
    return handled;
  }

  /** Drops a partition's first parked event, then does as {@link #retryParked}. */
  public long skipParked(String partition) {
    if (!unparkFirst(partition, true)) {
      throw new TwofoldException(name + " has no parked event in partition \"" + partition + "\"");
    }
    return retryParked(partition);
  }

  private boolean unparkFirst(String partition, boolean skip) {
    return Failsafe.with(BESIDE_A_WRITER)
        .get(() -> {
          Generation live = last(g -> g.role() == Role.LIVE, "has not run yet");
          if (!live.blueprint().equals(Blueprint.of(definition()))) {
            throw new TwofoldException(
                "The logic of "
                    + name
                    + " has changed since these events were parked. Run it: its rebuild handles them.");
          }
          return Unparking.first(definition(), store, live, settings, partition, skip);
        });
  }

  private Generation last(Predicate<Generation> test, String otherwise) {
    return store.generations(name).reversed().stream()
        .filter(test)
        .findFirst()
        .orElseThrow(() -> new TwofoldException(name + " " + otherwise));
  }

  private ProjectionDefinition<?> definition() {
    if (definition == null) {
      throw new TwofoldException("This needs the classes of " + name + ", which were not found");
    }
    return definition;
  }
}
