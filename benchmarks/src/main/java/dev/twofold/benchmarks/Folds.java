package dev.twofold.benchmarks;

import dev.twofold.annotations.Context;
import dev.twofold.annotations.ForEachStream;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.OutputState;
import dev.twofold.annotations.PartitionBy;
import dev.twofold.annotations.Projection;
import dev.twofold.annotations.Target;
import dev.twofold.annotations.When;
import dev.twofold.annotations.WhenReset;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** Projections of other shapes than {@link Cart}. The baselines call the same methods. */
final class Folds {
  private Folds() {}

  record Priced(int quantity, BigDecimal priceCents) {}

  record Sold(String cart, int quantity) {}

  @FromCategory("cart")
  static class Revenue {
    long cents;

    @When
    void on(ItemAdded event) {
      cents += event.quantity() * event.priceCents();
    }

    @Override
    public String toString() {
      return Long.toString(cents);
    }
  }

  @FromCategory("cart")
  @OutputState
  static class Stock {
    final Map<String, Integer> sold = new LinkedHashMap<>();

    @When
    void on(ItemAdded event) {
      sold.merge(event.sku(), event.quantity(), Integer::sum);
    }

    @Override
    public String toString() {
      return sold.toString();
    }
  }

  @FromCategory("cart")
  @ForEachStream
  static class Tax {
    private static final BigDecimal RATE = new BigDecimal("0.00175");
    BigDecimal owed = BigDecimal.ZERO;

    @When("ItemAdded")
    void on(Priced event) {
      BigDecimal net = event.priceCents().multiply(BigDecimal.valueOf(event.quantity()));
      owed = owed.add(net.multiply(RATE).setScale(2, RoundingMode.HALF_EVEN));
    }

    @Override
    public String toString() {
      return owed.toPlainString();
    }
  }

  @FromCategory("cart")
  static class Router {
    @When
    void on(ItemAdded event, Context context) {
      context.emit("sales-" + event.sku(), new Sold(context.streamId(), event.quantity()));
    }
  }

  /** One row for each event. */
  @FromCategory("cart")
  static class Entry {
    long cents;

    @PartitionBy
    static String key(Context event) {
      return event.streamId() + "/" + event.sequenceNumber();
    }

    @When
    void on(ItemAdded event) {
      cents = event.quantity() * event.priceCents();
    }

    @Override
    public String toString() {
      return "{\"cents\":" + cents + "}";
    }
  }

  @FromCategory("cart")
  @Projection(targets = Target.JVM)
  static class Statements {
    @WhenReset
    static void reset(Handle sql) {
      Upserts.createTable(sql);
    }

    @When
    void on(ItemAdded event, Context context, Handle sql) {
      Upserts.throughJdbi(sql, context.streamId(), event);
    }
  }
}
