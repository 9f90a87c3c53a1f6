package cases;

import dev.twofold.annotations.ForEachStream;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.Init;
import dev.twofold.annotations.When;

@FromCategory("card")
@ForEachStream
public record CanteenCardBalance(String holder, long balanceCents, int refusals, Status status) {
  enum Status {
    NEW,
    ACTIVE,
    BLOCKED
  }

  record CardIssued(String holder) {}

  record CardToppedUp(long cents) {}

  record MealCharged(long unitCents, Integer quantity) {
    long cost() {
      return unitCents * (quantity == null ? 1 : quantity);
    }
  }

  record CardBlocked() {}

  @Init
  static CanteenCardBalance blank() {
    return new CanteenCardBalance(null, 0, 0, Status.NEW);
  }

  @When
  CanteenCardBalance on(CardIssued event) {
    return new CanteenCardBalance(event.holder(), balanceCents, refusals, Status.ACTIVE);
  }

  @When
  CanteenCardBalance on(CardToppedUp event) {
    return withBalance(balanceCents + event.cents());
  }

  @When
  CanteenCardBalance on(MealCharged meal) {
    long cost = meal.cost();
    if (status == Status.ACTIVE && cost <= balanceCents) {
      return withBalance(balanceCents - cost);
    }
    return new CanteenCardBalance(holder, balanceCents, refusals + 1, status);
  }

  @When
  CanteenCardBalance on(CardBlocked event) {
    return new CanteenCardBalance(holder, balanceCents, refusals, Status.BLOCKED);
  }

  private CanteenCardBalance withBalance(long cents) {
    return new CanteenCardBalance(holder, cents, refusals, status);
  }
}
