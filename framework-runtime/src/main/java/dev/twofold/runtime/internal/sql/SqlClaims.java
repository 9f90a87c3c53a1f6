package dev.twofold.runtime.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.twofold.runtime.internal.store.Claims;
import dev.twofold.runtime.internal.store.ConflictException;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.model.Role;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.model.Workers;
import dev.twofold.runtime.source.Offsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/** Workers' claims in a database. */
final class SqlClaims implements Claims {
  /** Shorter than the time for which the live generation's workers wait on a lock. */
  private static final Duration HOLD_LIVE = Duration.ofSeconds(2);

  private final SqlStore store;
  private final Database database;
  private final Dialect dialect;
  private final String location;

  SqlClaims(SqlStore store, Database database, String location) {
    this.store = store;
    this.database = database;
    this.dialect = database.dialect;
    this.location = location;
  }

  @Override
  public String storeId() {
    String stored =
        database.read(sql ->
            sql.createQuery("select store_id from twofold_format").mapTo(String.class).one());
    return UUID.nameUUIDFromBytes((stored + location).getBytes(UTF_8)).toString().substring(24);
  }

  @Override
  public Claim claim(
      Generation generation, Set<Integer> partitions, @Nullable String aloneBecause) {
    String name = "twofold " + UUID.randomUUID();
    database.read(sql -> {
      ClaimTable.claimsOn(sql, generation, partitions).forEach(old -> dialect.evict(sql, old));
      return sql;
    });
    Generation claimed =
        database.write(sql -> {
          dialect.distrustOthers(sql);
          if (aloneBecause != null) {
            ClaimTable.revoke(sql, generation);
          }
          ClaimTable.take(sql, generation, partitions, name, aloneBecause);
          Generation current = Catalog.lock(sql, generation);
          if (aloneBecause == null
              && ClaimTable.workers(sql, generation)
                  .flatMap(Workers::oneActiveBecause)
                  .isPresent()) {
            throw new ConflictException();
          }
          // A new revision fails an operator's change that began before this claim existed.
          return Catalog.updateClaimed(sql, current, current.with(current.ledger()));
        });
    return new Held(claimed, name, partitions.size());
  }

  @Override
  public Optional<Workers> workers(Generation generation) {
    return database.read(sql -> ClaimTable.workers(sql, generation));
  }

  @Override
  public boolean promote(Generation generation) {
    database.write(sql -> {
      dialect.distrustOthers(sql);
      ClaimTable.hold(sql, generation);
      return store.prepareForReaders(sql, Catalog.lock(sql, generation));
    });
    return database.write(sql -> {
      dialect.distrustOthers(sql);
      Catalog.lockRoles(sql);
      if (dialect.writesInParallel()) {
        letDrawLevel(sql, generation);
      }
      List<Generation> all = Catalog.lock(sql, generation.projection());
      Generation current = Catalog.lock(sql, generation);
      if (!isLevel(all, generation)) {
        return false;
      }
      store.switchReaders(sql, all, current, Role.PREVIOUS);
      return true;
    });
  }

  private static void letDrawLevel(Handle sql, Generation generation) {
    Generation.liveAmong(Catalog.generations(sql, generation.projection()))
        .ifPresent(live -> ClaimTable.hold(sql, live));
    Failsafe.with(
            RetryPolicy.<Boolean>builder()
                .handleResult(false)
                .abortOn(TwofoldException.class, JdbiException.class)
                .withDelay(Duration.ofMillis(10))
                .withMaxRetries(-1)
                .withMaxDuration(HOLD_LIVE)
                .build())
        .get(() -> isLevel(Catalog.generations(sql, generation.projection()), generation));
  }

  /** A live generation from another source has nothing to compare. */
  private static boolean isLevel(List<Generation> all, Generation generation) {
    Offsets built =
        all.stream()
            .filter(g -> g.id() == generation.id())
            .findFirst()
            .map(g -> Offsets.of(g.ledger().checkpoint()))
            .orElseThrow(ConflictException::new);
    return Generation.liveAmong(all)
        .flatMap(live -> Offsets.in(live.ledger().checkpoint()))
        .filter(live -> live.log().equals(built.log()))
        .map(built::covers)
        .orElse(true);
  }

  private final class Held implements Claim {
    private final Generation generation;
    private final String name;
    private final int size;
    private Store.@Nullable Lease running;

    Held(Generation generation, String name, int size) {
      this.generation = generation;
      this.name = name;
      this.size = size;
      running = dialect.tryJoin(generation.id());
    }

    @Override
    public Generation generation() {
      return generation;
    }

    @Override
    public boolean isHeld() {
      running = running == null ? dialect.tryJoin(generation.id()) : running;
      return database.read(sql -> ClaimTable.count(sql, generation, name)) == size;
    }

    @Override
    public Store.Transaction begin(Generation seen) {
      return new ClaimedTransaction(store, database, seen, name, size);
    }

    @Override
    public void close() {
      if (running != null) {
        running.close();
      }
    }
  }
}
