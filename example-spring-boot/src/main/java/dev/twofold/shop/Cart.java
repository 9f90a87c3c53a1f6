package dev.twofold.shop;

import dev.twofold.annotations.ForEachStream;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.Table;
import dev.twofold.annotations.When;
import java.util.ArrayList;
import java.util.List;

/** What each shopping cart holds. */
@FromCategory("shoppingCart")
@ForEachStream
@Table("carts")
public class Cart {
  record ItemAdded(String description) {}

  private final List<String> items = new ArrayList<>();

  @When
  void on(ItemAdded item) {
    items.add(item.description());
  }

  public List<String> getItems() {
    return items;
  }
}
