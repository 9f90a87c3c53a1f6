package dev.twofold.examples.carts;

import dev.twofold.annotations.FromAll;
import dev.twofold.annotations.When;

/** Counts the Xbox One S consoles in all carts. The whole projection has one state. */
@FromAll
public class XboxOneSCounter {
  private int count;

  @When
  void on(ItemAdded item) {
    if (item.description() != null && item.description().contains("Xbox One S")) {
      count++;
    }
  }

  public int count() {
    return count;
  }
}
