package dev.twofold.runtime.internal.sql;

import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.model.TwofoldException;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/** Writers' leases in PostgreSQL. They end with the one connection that holds them all. */
final class AdvisoryLocks {
  /** The table's own number keeps stores in different schemas apart. */
  private static final String KEY =
      "(cast(cast(cast('twofold_generations' as regclass) as oid) as integer), cast(? as integer))";

  private final Jdbi jdbi;

  /** A session may take its own lock twice, so this process's claims are kept here as well. */
  private final Set<Long> held = new HashSet<>();

  private @Nullable Handle session;

  AdvisoryLocks(Jdbi jdbi) {
    this.jdbi = jdbi;
  }

  /** The mode is the end of the lock functions' names. */
  synchronized Store.@Nullable Lease tryLease(long generation, String mode) {
    if (held.contains(generation) || !call("pg_try_advisory_lock" + mode, generation)) {
      return null;
    }
    held.add(generation);
    Handle holder = session;
    return () -> release(generation, mode, holder);
  }

  private synchronized void release(long generation, String mode, @Nullable Handle holder) {
    held.remove(generation);
    try {
      if (Objects.equals(holder, session)) {
        call("pg_advisory_unlock" + mode, generation);
      }
    } catch (TwofoldException _) {
      // The session has been closed, and the lock with it.
    }
  }

  private boolean call(String function, long generation) {
    try {
      return SqlFailures.translating(() -> {
        session = session == null ? jdbi.open() : session;
        return session
            .createQuery("select " + function + KEY)
            .bind(0, generation)
            .mapTo(Boolean.class)
            .one();
      });
    } catch (TwofoldException e) {
      close();
      throw e;
    }
  }

  synchronized void close() {
    try (Handle closing = session) {
      session = null;
      if (closing != null) {
        // A pool keeps the connection open.
        closing.execute("select pg_advisory_unlock_all()");
      }
    } catch (JdbiException _) {
      // A broken connection holds no locks.
    }
  }
}
