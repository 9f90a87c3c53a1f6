package dev.twofold.examples.carts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.testing.Scenario;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class CartsTest {
  @Test
  void eachCartCountsItsOwnItems() {
    var run =
        Scenario.of(ShoppingCartCounter.class)
            .given("shoppingCart-1", new ItemAdded("Tea"), new ItemAdded("Mug"))
            .given("wishList-1", new ItemAdded("Jam"))
            .run()
            .hasNoState("wishList-1");

    assertThat(run.state("shoppingCart-1").count()).isEqualTo(2);
  }

  @Test
  void countsOnlyOneProduct() {
    Scenario.of(XboxOneSCounter.class)
        .givenFile(Path.of("fixtures/carts.json"))
        .run()
        .hasState("{\"count\": 3}");
  }
}
