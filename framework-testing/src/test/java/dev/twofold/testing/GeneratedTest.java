package dev.twofold.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.testing.Shop.Bestseller;
import dev.twofold.testing.Shop.Everything;
import dev.twofold.testing.Shop.Forgetful;
import dev.twofold.testing.Shop.Mirror;
import dev.twofold.testing.Shop.Order;
import dev.twofold.testing.Shop.Ordered;
import dev.twofold.testing.Shop.Paid;
import dev.twofold.testing.Shop.Sold;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GeneratedTest {
  private static final Scenario<Order> ORDER = Scenario.of(Order.class).withoutScript();

  private static <S> List<Projected<S>> runsOf(Generated<S> generated) {
    List<Projected<S>> runs = new ArrayList<>();
    generated.check(runs::add);
    return runs;
  }

  private static List<SourceEvent> eventsOf(Generated<?> generated) {
    return runsOf(generated).stream().flatMap(run -> run.events().stream()).toList();
  }

  @Test
  void everyKindOfValueDecodesOnBothTargets() {
    List<Projected<Mirror>> runs =
        runsOf(Scenario.of(Mirror.class).generated().runs(4).failOnFault());
    List<Everything> events =
        runs.stream().flatMap(run -> run.events(Everything.class).stream()).toList();

    assertThat(events).anyMatch(event -> event.note().isEmpty());
    assertThat(events).anyMatch(event -> !event.counts().isEmpty());
    assertThat(events).anyMatch(event -> !event.tree().children().isEmpty());
    assertThat(events)
        .extracting(event -> event.method().getClass().getSimpleName())
        .contains("Card", "Cash");
    assertThat(runs).as("untyped bodies").anyMatch(run -> !run.state().colours.isEmpty());
  }

  @Test
  void aSeedDecidesTheEvents() {
    assertThat(eventsOf(ORDER.generated().seed(7)))
        .isEqualTo(eventsOf(ORDER.generated().seed(7)))
        .isNotEqualTo(eventsOf(ORDER.generated().seed(8)))
        .anyMatch(event -> event.bodyText().contains("gift-wrap"))
        .anyMatch(event -> event.streamId().startsWith("$$order-"));
  }

  @Test
  void shrinksAFailingPropertyToItsBoundary() {
    Throwable failure =
        catchThrowable(() ->
            Scenario.of(Bestseller.class)
                .withoutScript()
                .generated()
                .seed(1)
                .check(run -> assertThat(run.events(Sold.class)).allMatch(it -> it.units() < 300)));

    assertThat(failure)
        .hasMessageContaining("seed 1")
        .hasMessageEndingWith(
            """
            to 1:
            [
              {"streamId":"stream-1","eventType":"Sold","data":{"sku":"a","units":300}}
            ]\
            """);
  }

  @Test
  void shrinksADifferenceToTheEventsThatItNeeds() {
    assertThatThrownBy(Scenario.of(Forgetful.class).generated()::check)
        .hasMessageContainingAll("in state.repeats", "generated events to 2:");
  }

  @Test
  void leavesOutFaultsUnlessToldToFailOnThem() {
    assertThat(runsOf(Scenario.of(Order.class).generated().withEdgeCases().runs(4)))
        .flatExtracting(run -> run.events(Paid.class))
        .isNotEmpty()
        .allMatch(payment -> payment.amount().signum() >= 0);
    assertThatThrownBy(ORDER.generated().failOnFault()::check)
        .hasMessageContainingAll("A payment is negative", "{\"amount\":-1}");
  }

  @Test
  void takesATestsOwnValuesAndStreams() {
    assertThat(runsOf(ORDER.generated().values("sku", "tea").streams("order-x")))
        .allSatisfy(run -> assertThat(run.states().keySet()).isSubsetOf("order-x"))
        .flatExtracting(run -> run.events(Ordered.class))
        .flatExtracting(Ordered::lines)
        .isNotEmpty()
        .allMatch(line -> line.sku().equals("tea"));
    assertThatThrownBy(() -> ORDER.generated().values("skew", "tea")).hasMessageContaining("sku");
  }

  @Test
  void failsWhenItChecksNothing() {
    assertThatThrownBy(ORDER.generated().streams("elsewhere")::check)
        .hasMessageContaining("no generated event was handled");
  }
}
