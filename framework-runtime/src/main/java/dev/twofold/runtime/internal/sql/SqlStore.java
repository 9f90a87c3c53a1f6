package dev.twofold.runtime.internal.sql;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.twofold.runtime.internal.store.Blueprint;
import dev.twofold.runtime.internal.store.Claims;
import dev.twofold.runtime.internal.store.ConflictException;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.LostStatesException;
import dev.twofold.runtime.internal.store.Stalls;
import dev.twofold.runtime.internal.store.StateRow;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.internal.store.StoreUnavailableException;
import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.model.ParkedEvent;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.Role;
import dev.twofold.runtime.model.TwofoldException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The store in SQLite or PostgreSQL. */
public final class SqlStore implements Store {
  /** SQLite refuses, without waiting, one of two processes that set up a new file at once. */
  private static final RetryPolicy<Object> WHILE_BUSY =
      RetryPolicy.builder()
          .handle(StoreUnavailableException.class)
          .withDelay(Duration.ofMillis(100))
          .withMaxRetries(-1)
          .withMaxDuration(Duration.ofSeconds(5))
          .build();

  private final Database database;
  private final Dialect dialect;
  private final Map<String, Generation> lastSeenLive = new ConcurrentHashMap<>();
  private final Set<Long> prepared = ConcurrentHashMap.newKeySet();

  private SqlStore(Database database) {
    this.database = database;
    this.dialect = database.dialect;
    try {
      Installation.ensure(database);
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }

  public static SqlStore open(String url) {
    return Failsafe.with(WHILE_BUSY).get(() -> new SqlStore(Database.at(url)));
  }

  /** Returns whether a database ends with its connection. */
  public static boolean isInMemory(String url) {
    return url.matches("jdbc:sqlite:(.*(:memory:|mode=memory).*)?");
  }

  public static SqlStore open(DataSource pool) {
    return Failsafe.with(WHILE_BUSY).get(() -> new SqlStore(new Database(pool, () -> {})));
  }

  @Override
  public List<String> projections() {
    return database.read(Catalog::projections);
  }

  @Override
  public List<Generation> generations(String projection) {
    return database.read(sql -> Catalog.generations(sql, projection));
  }

  @Override
  public Optional<Generation> liveForReading(String projection) {
    Optional<Generation> live = database.read(sql -> Catalog.liveWithoutLedger(sql, projection));
    live.ifPresent(generation -> lastSeenLive.put(projection, generation));
    return live;
  }

  @Override
  public Optional<StateRow> findQuickly(String projection, String partition) {
    Generation live = lastSeenLive.get(projection);
    try {
      return live == null
          ? Optional.empty()
          : database.single(
              connection -> table(live).find(connection, partition, Catalog.isLive(live)));
    } catch (StoreUnavailableException e) {
      throw e;
    } catch (TwofoldException droppedOrDamaged) {
      // The longer way tells which.
      return Optional.empty();
    }
  }

  @Override
  public boolean isUnchanged(Generation generation) {
    return database.read(sql -> Catalog.isUnchanged(sql, generation));
  }

  @Override
  public Generation create(
      Blueprint blueprint, Role role, List<Generation> seen, @Nullable Consumer<Handle> reset) {
    return database.write(sql -> {
      if (reset == null) {
        dialect.distrustOthers(sql);
      }
      List<Generation> others = Catalog.lock(sql, blueprint.projection());
      Generation.requireSame(seen, others);
      Generation live = Generation.liveAmong(others).orElse(null);
      ReaderView.requireOurs(sql, dialect, blueprint, live);
      Generation created = Catalog.add(sql, blueprint, role);
      table(created).create(sql);
      if (reset != null) {
        runReset(reset, sql);
      }
      if (role == Role.LIVE) {
        table(created).index(sql);
        ReaderView.switchTo(sql, dialect, created, live);
        for (Generation other : others) {
          erase(sql, other);
        }
      }
      return created;
    });
  }

  private static void runReset(Consumer<Handle> reset, Handle sql) {
    try {
      reset.accept(sql);
    } catch (TwofoldException e) {
      SqlFailures.rethrowIfPassing(e);
      throw e;
    }
  }

  @Override
  public boolean promote(Generation generation, Position limit, Role demoted) {
    requireStates(generation);
    // On its own, so that the live generation's writer is not held up meanwhile. Only once, or
    // that writer would be ahead again at every try.
    if (!prepared.contains(generation.id())) {
      database.write(sql -> prepareForReaders(sql, Catalog.update(sql, generation, generation)));
      prepared.add(generation.id());
    }
    return database.write(sql -> {
      List<Generation> all = Catalog.lock(sql, generation.projection());
      if (Generation.liveAmong(all).filter(live -> live.position().isAfter(limit)).isPresent()) {
        return false;
      }
      switchReaders(sql, all, generation, demoted);
      return true;
    });
  }

  Generation prepareForReaders(Handle sql, Generation generation) throws SQLException {
    table(generation).index(sql);
    if (generation.blueprint().table() != null) {
      dialect.analyze(sql, table(generation).name());
    }
    return generation;
  }

  void switchReaders(Handle sql, List<Generation> locked, Generation generation, Role demoted)
      throws SQLException {
    Generation live = Generation.liveAmong(locked).orElse(null);
    Catalog.update(sql, generation, generation.with(Role.LIVE));
    if (live != null) {
      Catalog.update(sql, live, live.with(demoted));
    }
    for (Generation other : locked) {
      if (other.isObsoletedBy(generation)) {
        erase(sql, other);
      }
    }
    // Last, since readers wait from here until the commit.
    ReaderView.switchTo(sql, dialect, generation, live);
  }

  @Override
  public void requireStates(Generation generation) {
    page(generation, null, 0);
  }

  @Override
  public void restoreView(Generation live) {
    if (database.read(sql -> ReaderView.isMissing(sql, dialect, live))) {
      database.write(sql -> {
        Optional<Generation> current = Generation.liveAmong(Catalog.lock(sql, live.projection()));
        if (current.isPresent() && ReaderView.isMissing(sql, dialect, current.get())) {
          ReaderView.switchTo(sql, dialect, current.get(), null);
        }
        return sql;
      });
    }
  }

  @Override
  public Optional<Claims> claims() {
    String location = database.read(dialect::location);
    return location.isEmpty()
        ? Optional.empty()
        : Optional.of(new SqlClaims(this, database, location));
  }

  @Override
  public Stalls stalls() {
    return dialect.stalls(database);
  }

  @Override
  public void drop(Generation generation) {
    database.write(sql -> {
      for (Generation current : Catalog.lock(sql, generation.projection())) {
        if (current.id() == generation.id() && current.role() != Role.LIVE) {
          erase(sql, current);
        }
      }
      return sql;
    });
  }

  private void erase(Handle sql, Generation generation) throws SQLException {
    Catalog.remove(sql, generation);
    Outbox.drop(sql, generation);
    ParkedEvents.drop(sql, generation);
    ClaimTable.drop(sql, generation);
    Origins.drop(sql, generation);
    table(generation).drop(sql);
  }

  @Override
  public @Nullable Lease tryLease(Generation generation) {
    return dialect.tryLease(generation.id());
  }

  @Override
  public Transaction begin(Generation generation) {
    return new SqlTransaction(this, database, generation);
  }

  @Override
  public List<StateRow> load(Generation generation, List<String> partitions) {
    return readTable(generation, sql -> table(generation).load(sql, partitions));
  }

  @Override
  public List<StateRow> page(Generation generation, @Nullable String after, int limit) {
    return readTable(generation, sql -> table(generation).page(sql, after, limit));
  }

  @Override
  public long countRows(Generation generation) {
    return readTable(generation, table(generation)::count);
  }

  /** A table that is missing because its generation was dropped is a conflict, not damage. */
  private <T> T readTable(Generation generation, Database.Work<T> work) {
    try {
      return database.read(work);
    } catch (TwofoldException e) {
      if (!(e instanceof StoreUnavailableException)
          && generations(generation.projection()).stream()
              .noneMatch(g -> g.id() == generation.id())) {
        throw new ConflictException();
      }
      throw e instanceof LostStatesException lost ? lost.of(generation.projection()) : e;
    }
  }

  @Override
  public List<EmittedEvent> emitted(Generation generation, long from, int limit) {
    return database.read(sql -> Outbox.page(sql, generation, from, limit));
  }

  @Override
  public List<ParkedEvent> parked(
      Generation generation, @Nullable String partition, long from, int limit) {
    return database.read(sql -> ParkedEvents.page(sql, generation, partition, from, limit));
  }

  @Override
  public Map<String, Long> parkedPartitions(Generation generation) {
    return database.read(sql -> ParkedEvents.partitions(sql, generation));
  }

  public Outbox outbox() {
    return new Outbox(database);
  }

  private StateTable table(Generation generation) {
    return new StateTable(dialect, generation);
  }

  @Override
  public void close() {
    database.close();
  }
}
