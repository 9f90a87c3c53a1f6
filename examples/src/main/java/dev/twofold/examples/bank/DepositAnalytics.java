package dev.twofold.examples.bank;

import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.Init;
import dev.twofold.annotations.When;
import java.math.BigDecimal;

/**
 * Sums the deposits into all accounts. The state is a record, so a handler returns the next one.
 */
@FromCategory("account")
public record DepositAnalytics(BigDecimal total) {
  @Init
  static DepositAnalytics none() {
    return new DepositAnalytics(BigDecimal.ZERO);
  }

  @When
  DepositAnalytics on(MoneyDeposited deposit) {
    return new DepositAnalytics(total.add(deposit.amount()));
  }
}
