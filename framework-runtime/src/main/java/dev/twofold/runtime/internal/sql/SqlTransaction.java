package dev.twofold.runtime.internal.sql;

import dev.twofold.runtime.internal.store.Changes;
import dev.twofold.runtime.internal.store.ConflictException;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.StateRow;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.internal.store.StoreUnavailableException;
import dev.twofold.runtime.model.Role;
import dev.twofold.runtime.model.TwofoldException;
import java.sql.SQLException;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** One batch in a database. It takes a connection only for a SQL handler, or to commit. */
class SqlTransaction implements Store.Transaction {
  private static final int FEW_ROWS = 16;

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
      writing.run(sql -> {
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
    if (writing == null && commitAtOnce(changes)) {
      return generation.with(changes.ledger());
    }
    writing = writing == null ? database.begin() : writing;
    Generation next = writing.run(sql -> write(sql, changes));
    writing.commit();
    return next;
  }

  /**
   * Tries to commit the usual live batch, a few changed states, in one round trip instead of four.
   * If it returns false, nothing has changed, and a transaction finds out why.
   */
  boolean commitAtOnce(Changes changes) {
    int rows = changes.inserted().size() + changes.updated().size();
    if (!database.dialect.writesInParallel()
        || generation.role() != Role.LIVE
        || rows == 0
        || rows > FEW_ROWS
        || !changes.areOnlyWrittenStates()) {
      return false;
    }
    StateTable table = new StateTable(database.dialect, generation);
    List<@Nullable String[]> values = changes.written().map(table.values()::of).toList();
    Generation next = generation.with(changes.ledger());
    try {
      return database.single(connection ->
          Catalog.updateWithRows(connection, database.dialect, generation, next, table, values));
    } catch (StoreUnavailableException e) {
      throw e;
    } catch (TwofoldException _) {
      return false;
    }
  }

  /** Throws unless this writer may still commit, and keeps that so. */
  void fence(Handle sql) {
    Catalog.update(sql, generation, generation);
  }

  Generation write(Handle sql, Changes changes) throws SQLException {
    Generation updated = Catalog.update(sql, generation, generation.with(changes.ledger()));
    writeRows(sql, changes);
    Outbox.add(sql, database.dialect, generation, changes.emitted());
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
