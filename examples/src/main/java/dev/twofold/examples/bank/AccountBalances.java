package dev.twofold.examples.bank;

import dev.twofold.annotations.Context;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.PartitionBy;
import dev.twofold.annotations.Table;
import dev.twofold.annotations.When;
import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Keeps a table with each account's exact balance. */
@FromCategory("account")
@Table(value = "account_balances", key = "account_id")
public class AccountBalances {
  private BigDecimal balance = BigDecimal.ZERO;
  private String currency = "USD";
  private @Nullable Instant updatedAt;

  /** The stream {@code account-alice} is the row {@code alice}. */
  @PartitionBy
  static String accountId(Context event) {
    return event.id();
  }

  @When
  void on(MoneyDeposited deposit, Context event) {
    change(deposit.amount(), event);
  }

  @When
  void on(MoneyWithdrawn withdrawal, Context event) {
    change(withdrawal.amount().negate(), event);
  }

  private void change(BigDecimal amount, Context event) {
    balance = balance.add(amount);
    // The event's time, unlike the clock's, is the same in every replay.
    updatedAt = event.created();
  }

  public BigDecimal balance() {
    return balance;
  }

  public String currency() {
    return currency;
  }

  public @Nullable Instant updatedAt() {
    return updatedAt;
  }
}
