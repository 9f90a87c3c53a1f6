package dev.twofold.examples.bank;

import dev.twofold.annotations.Context;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.Projection;
import dev.twofold.annotations.Target;
import dev.twofold.annotations.When;
import dev.twofold.annotations.WhenReset;
import java.math.BigDecimal;
import org.jdbi.v3.core.Handle;

/**
 * Writes an audit row for each deposit and withdrawal. The statements run in the checkpoint's
 * transaction, so each row is written exactly once. A script cannot run SQL, so there is none.
 */
@FromCategory("account")
@Projection(targets = Target.JVM)
public class TransactionHistory {
  @WhenReset
  static void reset(Handle sql) {
    // The amount is text because SQLite has no exact decimal type.
    sql.execute(
        """
        create table if not exists transaction_history (
          account_id text not null,
          entry bigint not null,
          kind text not null,
          amount text not null,
          occurred_at text not null,
          primary key (account_id, entry))\
        """);
    sql.execute("delete from transaction_history");
  }

  @When
  void on(MoneyDeposited deposit, Context event, Handle sql) {
    insert("deposit", deposit.amount(), event, sql);
  }

  @When
  void on(MoneyWithdrawn withdrawal, Context event, Handle sql) {
    insert("withdrawal", withdrawal.amount(), event, sql);
  }

  private static void insert(String kind, BigDecimal amount, Context event, Handle sql) {
    sql.execute(
        "insert into transaction_history values (?, ?, ?, ?, ?)",
        event.id(),
        event.sequenceNumber(),
        kind,
        amount.toPlainString(),
        event.created().toString());
  }
}
