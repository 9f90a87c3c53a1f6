package shop.app;

import dev.twofold.annotations.FromAll;
import dev.twofold.annotations.When;
import lombok.Getter;
import shop.events.Sold;

@FromAll
@Getter
public class Shipped {
  private int weight;

  @When
  private void on(Sold sale) {
    weight += Packing.wrapped(sale.weight()) + 1000;
  }

  @When
  private void on(Returned parcel) {
    weight -= parcel.getWeight();
  }
}
