package dev.twofold.runtime.internal.sql;

import dev.twofold.runtime.model.TwofoldException;
import java.sql.SQLException;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.transaction.DelegatingTransactionHandler;
import org.jdbi.v3.core.transaction.TransactionHandler;

/** Keeps a handler from ending the checkpoint's transaction, which would apply its SQL twice. */
final class GuardedTransactions extends DelegatingTransactionHandler {
  private final Set<Handle> lent;

  /** Takes the handles that handlers hold, as a set that its owner keeps up to date. */
  GuardedTransactions(TransactionHandler delegate, Set<Handle> lent) {
    super(delegate);
    this.lent = lent;
  }

  @Override
  public TransactionHandler specialize(Handle handle) throws SQLException {
    return new GuardedTransactions(getDelegate().specialize(handle), lent);
  }

  @Override
  public void commit(Handle handle) {
    refuseIfLent(handle);
    super.commit(handle);
  }

  @Override
  public void rollback(Handle handle) {
    refuseIfLent(handle);
    super.rollback(handle);
  }

  private void refuseIfLent(Handle handle) {
    if (lent.contains(handle)) {
      throw new TwofoldException(
          "A handler must not commit, roll back or close its Handle: its statements commit with the checkpoint");
    }
  }
}
