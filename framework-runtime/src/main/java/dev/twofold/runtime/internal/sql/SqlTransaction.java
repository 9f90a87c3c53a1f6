package dev.twofold.runtime.internal.sql;

import dev.twofold.runtime.internal.store.Changes;
import dev.twofold.runtime.internal.store.ConflictException;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.StateRow;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.internal.store.StoreUnavailableException;
import dev.twofold.runtime.model.TwofoldException;
import java.sql.SQLException;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** One batch in a database. It takes a connection only for a SQL handler, or to commit. */
class SqlTransaction implements Store.Transaction {
  private final SqlStore store;
  final Database database;
  final Generation generation;
  private Database.@Nullable Writing writing;
  private @Nullable RowValues trial;

  SqlTransaction(SqlStore store, Database database, Generation generation) {
    this.store = store;
    this.database = database;
    this.generation = generation;
  }

  @Override
  public List<StateRow> load(List<String> partitions) {
    return writing == null
        ? store.load(generation, partitions)
        : writing.run(sql -> new StateTable(database.dialect, generation).load(sql, partitions));
  }

  @Override
  public Handle sql() {
    if (writing == null) {
      writing = database.begin();
      // A stale writer must fail before it runs any of the user's statements.
      writing.run(
          sql -> {
            fence(sql);
            return sql;
          });
    }
    return writing.lend();
  }

  @Override
  public void rethrowIfStoreFailed(Throwable handlerFailure) {
    if (handlerFailure instanceof ConflictException
        || handlerFailure instanceof StoreUnavailableException) {
      throw (TwofoldException) handlerFailure;
    }
    if (writing != null) {
      SqlFailures.rethrowIfPassing(handlerFailure);
    }
  }

  @Override
  public void requireStorable(StateRow row) {
    trial = trial == null ? new StateTable(database.dialect, generation).values() : trial;
    trial.of(row);
  }

  @Override
  public Generation commit(Changes changes) {
    writing = writing == null ? database.begin() : writing;
    Generation next = writing.run(sql -> write(sql, changes));
    writing.commit();
    return next;
  }

  /** Throws unless this writer may still commit, and keeps that so. */
  void fence(Handle sql) {
    Catalog.update(sql, generation, generation);
  }

  Generation write(Handle sql, Changes changes) throws SQLException {
    Generation updated = Catalog.update(sql, generation, generation.with(changes.ledger()));
    writeRows(sql, changes);
    Outbox.add(sql, generation, changes.emitted());
    ParkedEvents.remove(sql, generation, changes.unparked());
    ParkedEvents.add(sql, generation, changes.parked());
    return updated;
  }

  final void writeRows(Handle sql, Changes changes) throws SQLException {
    StateTable table = new StateTable(database.dialect, generation);
    table.write(sql, changes.inserted(), true);
    table.write(sql, changes.updated(), false);
    table.delete(sql, changes.removed());
  }

  @Override
  public void close() {
    if (writing != null) {
      writing.close();
      writing = null;
    }
  }
}
