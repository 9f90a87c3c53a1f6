package shop.app;

import dev.twofold.testing.Scenario;
import org.junit.jupiter.api.Test;
import shop.events.Sold;

class ShippedTest {
  @Test
  void addsUpOnBothTargets() {
    Returned parcel = new Returned();
    parcel.setWeight(1);

    Scenario.of(Shipped.class)
        .given("till", new Sold(2), parcel)
        .run()
        .hasState("{\"weight\": 1119}");
  }
}
