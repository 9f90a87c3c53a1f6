package dev.twofold.examples.bank;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.testing.Scenario;
import dev.twofold.testing.TestEvent;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class BankTest {
  private static MoneyDeposited deposit(String amount) {
    return new MoneyDeposited(new BigDecimal(amount));
  }

  @Test
  void aBalanceIsExactAndHasTheTimeOfItsLastEvent() {
    Scenario.of(AccountBalances.class)
        .given("account-bob", deposit("0.10"))
        .given(
            TestEvent.of("account-bob", deposit("0.20")).at(Instant.parse("2026-03-04T09:00:00Z")))
        .run()
        .hasState(
            "bob",
            """
            {"balance": "0.30", "currency": "USD", "updatedAt": "2026-03-04T09:00:00Z"}\
            """)
        .hasRows(
            "select account_id, balance from account_balances",
            """
            {"account_id": "bob", "balance": "0.30"}\
            """);
  }

  @Test
  void aDepositWithNoAmountStopsTheProjection() {
    Scenario<AccountBalances> broken =
        Scenario.of(AccountBalances.class)
            .given(TestEvent.of("account-bob", "MoneyDeposited", "{}"));

    assertThat(broken.runToFault()).contains("NullPointerException");
  }

  @Test
  void theHistoryHasARowForEachMovement() {
    Scenario.of(TransactionHistory.class)
        .givenFile(Path.of("fixtures/bank.json"))
        .run()
        .hasRows(
            "select kind, count(*) as movements from transaction_history group by kind",
            """
            {"kind": "deposit", "movements": 3}\
            """,
            """
            {"kind": "withdrawal", "movements": 2}\
            """);
  }

  @Test
  void theTotalIsTheSumOfAnyDeposits() {
    Scenario.of(DepositAnalytics.class)
        .generated()
        .runs(10)
        .check(run ->
            run.hasState(
                new DepositAnalytics(
                    run.events(MoneyDeposited.class).stream()
                        .map(MoneyDeposited::amount)
                        .reduce(BigDecimal.ZERO, BigDecimal::add))));
  }
}
