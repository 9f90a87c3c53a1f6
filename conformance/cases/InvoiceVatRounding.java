package cases;

import dev.twofold.annotations.ForEachStream;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.When;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

@FromCategory("invoice")
@ForEachStream
public class InvoiceVatRounding {
  private static final int STANDARD_RATE = 20;

  record Line(BigDecimal price, int quantity, Integer vatPercent) {}

  record LinesBilled(List<Line> lines) {}

  private long netCents;
  private long vatCents;
  private final Map<Integer, Long> vatByRate = new HashMap<>();
  private BigDecimal gross = new BigDecimal("0.00");

  @When
  void on(LinesBilled event) {
    if (event.lines() != null) {
      event.lines().forEach(this::bill);
    }
    gross = BigDecimal.valueOf(netCents + vatCents, 2);
  }

  private void bill(Line line) {
    int rate = line.vatPercent() == null ? STANDARD_RATE : line.vatPercent();
    long net = line.price().movePointRight(2).longValueExact() * line.quantity();
    long vat = BigDecimal.valueOf(net * rate, 2).setScale(0, RoundingMode.HALF_UP).longValue();
    netCents += net;
    vatCents += vat;
    vatByRate.merge(rate, vat, Long::sum);
  }
}
