package dev.twofold.benchmarks;

import dev.twofold.annotations.ForEachStream;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.When;

/** The fold that is measured. The baselines call the same method. */
@FromCategory("cart")
@ForEachStream
public class Cart {
  int items;
  long totalCents;
  String lastSku = "";

  @When
  void on(ItemAdded event) {
    items += event.quantity();
    totalCents += event.quantity() * event.priceCents();
    lastSku = event.sku();
  }

  @Override
  public String toString() {
    return items + " " + totalCents + " " + lastSku;
  }
}
