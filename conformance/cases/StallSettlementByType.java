package cases;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.twofold.annotations.FromStream;
import dev.twofold.annotations.PartitionBy;
import dev.twofold.annotations.When;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;

@FromStream({
  "$et-Market.Stalls.FloatPaid",
  "$et-Market.Sales.SaleHeld",
  "$et-Market.Sales.Sale+Settled"
})
public class StallSettlementByType {
  sealed interface StallEvent {
    String stallId();
  }

  record FloatPaid(String stallId, double amount, LocalDate paidOn) implements StallEvent {}

  record SaleHeld(String stallId, String saleId, double amount) implements StallEvent {}

  record SaleSettled(String stallId, String saleId, boolean approved) implements StallEvent {}

  @JsonProperty("Balance")
  private double balance;

  @JsonProperty("Available")
  private double available;

  @JsonProperty("Held")
  private final Map<String, Double> held = new HashMap<>();

  @JsonProperty("LastPaidOn")
  private LocalDate lastPaidOn;

  @PartitionBy
  static String stall(StallEvent event) {
    return "stall" + event.stallId().replace("-", "");
  }

  @When("Market.Stalls.FloatPaid")
  void on(FloatPaid payment) {
    balance += payment.amount();
    available += payment.amount();
    if (lastPaidOn == null || payment.paidOn().isAfter(lastPaidOn)) {
      lastPaidOn = payment.paidOn();
    }
  }

  @When("Market.Sales.SaleHeld")
  void on(SaleHeld sale) {
    if (held.putIfAbsent(sale.saleId(), sale.amount()) == null) {
      available -= sale.amount();
    }
  }

  @When("Market.Sales.Sale+Settled")
  void on(SaleSettled sale) {
    Double amount = held.remove(sale.saleId());
    if (amount == null) {
      return;
    }
    if (sale.approved()) {
      balance -= amount;
    } else {
      available += amount;
    }
  }
}
