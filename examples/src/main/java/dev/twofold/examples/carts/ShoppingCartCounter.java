package dev.twofold.examples.carts;

import dev.twofold.annotations.ForEachStream;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.When;

/** Counts the items in each cart. Each {@code shoppingCart-…} stream has a state of its own. */
@FromCategory("shoppingCart")
@ForEachStream
public class ShoppingCartCounter {
  private int count;

  @When
  void on(ItemAdded item) {
    count++;
  }

  public int count() {
    return count;
  }
}
