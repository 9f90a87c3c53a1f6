package dev.twofold.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.testing.Shop.Audit;
import dev.twofold.testing.Shop.Bestseller;
import dev.twofold.testing.Shop.Forgetful;
import dev.twofold.testing.Shop.Ledger;
import dev.twofold.testing.Shop.Line;
import dev.twofold.testing.Shop.Order;
import dev.twofold.testing.Shop.Ordered;
import dev.twofold.testing.Shop.Paid;
import dev.twofold.testing.Shop.Receipt;
import dev.twofold.testing.Shop.Sales;
import dev.twofold.testing.Shop.Sold;
import dev.twofold.testing.Shop.Totals;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScenarioTest {
  private static final Paid PAYMENT = new Paid(new BigDecimal("2.50"));
  private static final Scenario<Order> ORDER =
      Scenario.of(Order.class)
          .given("order-1", new Ordered(List.of(new Line("tea", 2, null))))
          .given(TestEvent.of("order-1", PAYMENT).withMetadata(new Audit("ann")));

  @Test
  void assertsOnStateEmittedEventsAndRows() {
    Projected<Order> run =
        ORDER
            .run()
            .hasState("order-1", "{\"paid\": \"2.50\", \"items\": 2, \"paidBy\": \"ann\"}")
            .hasNoState("order-2")
            .hasEmitted(
                TestEvent.of("receipts", new Receipt(PAYMENT.amount())),
                TestEvent.link("payments", "1@order-1"))
            .hasRows(
                "select stream_id, items from orders", Map.of("stream_id", "order-1", "items", 2));

    assertThat(run.state("order-1").paid).isEqualTo("2.50");
    assertThat(run.events(Paid.class)).containsExactly(PAYMENT);
    assertThat(run.warnings()).isEmpty();
  }

  @Test
  void eachAssertionNamesWhatDiffers() {
    Projected<Order> run = ORDER.run();

    assertThatThrownBy(
            () -> run.hasState("order-1", Map.of("paid", "2.50", "items", 3, "paidBy", "ann")))
        .isInstanceOf(AssertionError.class)
        .hasMessage(
            """
            order: state.items differs in "order-1" after event 2, 1@order-1 (payment.received)
              expected: 3
              actual:   2\
            """);
    assertThatThrownBy(() -> run.state("order-9")).hasMessageContaining("states for [order-1]");
    assertThatThrownBy(() -> run.hasNoState("order-1")).hasMessageContaining("expected: (absent)");
    assertThatThrownBy(() -> run.hasStates("{}")).hasMessageContaining("states[\"order-1\"]");
    assertThatThrownBy(() -> run.hasEmitted(TestEvent.of("receipts", new Receipt(BigDecimal.ONE))))
        .hasMessageContaining("emitted[0].data.total");
    assertThatThrownBy(() -> run.hasRows("select items from orders", "{\"items\": 5}"))
        .hasMessageContainingAll("rows[0].items", "expected: 5", "actual:   2");
    assertThatThrownBy(run::state).hasMessageContaining("pass a key");
  }

  @Test
  void assertsOnResultsAndSharedState() {
    Scenario.of(Bestseller.class).given("till", new Sold("tea", 0)).run().hasResult(null);
    Projected<Bestseller> run =
        Scenario.of(Bestseller.class).given("till", new Sold("a", 25)).run();
    run.hasState("{\"units\": 25}").hasResult(Map.of("dozens", 2));
    assertThatThrownBy(() -> run.hasResult(null)).hasMessageContaining("result differs");

    Projected<Sales> sales =
        Scenario.of(Sales.class).given("till", new Sold("tea", 1), new Sold("mug", 2)).run();
    assertThat(sales.hasShared("{\"units\": 3}").states()).containsOnlyKeys("tea", "mug");
    assertThat(sales.shared(Totals.class).orElseThrow().units).isEqualTo(3);
  }

  @Test
  void aResourceIsAnEventFileThatFurtherEventsFollow() {
    Scenario.of(Order.class)
        .givenResource("/orders.jsonl")
        .given("order-1", PAYMENT)
        .given(TestEvent.deletionOf("order-2"))
        .run()
        .hasStates("{\"order-1\": {\"items\": 3, \"paid\": \"2.50\", \"paidBy\": \"\"}}")
        .hasEmitted(
            TestEvent.of("receipts", "Receipt", "{\"total\": \"2.50\"}"),
            TestEvent.link("payments", "1@order-1"));
  }

  @Test
  void aFaultFailsARunUnlessItIsExpected() {
    Scenario<Order> refund = ORDER.given("order-1", new Paid(new BigDecimal("-1")));

    assertThat(refund.runToFault()).contains("A payment is negative");
    assertThatThrownBy(refund::run)
        .hasMessageContainingAll("both targets fail at event 3", "{\"amount\":\"-1\"}")
        .hasCauseInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(ORDER::runToFault).hasMessageContaining("should be a fault");
    assertThatThrownBy(refund.given("order-1", PAYMENT)::runToFault)
        .hasMessageContaining("event 3");
  }

  @Test
  void runsTheScriptUnlessToldNotTo() {
    Scenario<Bestseller> huge =
        Scenario.of(Bestseller.class).given("till", new Sold("a", 1L << 60));

    assertThatThrownBy(huge::run).hasMessageContaining("the script stops at event 1");
    assertThat(huge.withoutScript().run().state().units).isEqualTo(1L << 60);
  }

  @Test
  void showsTheFirstEventAndFieldThatARestartChanges() {
    assertThatThrownBy(Scenario.of(Forgetful.class).given("a", PAYMENT, PAYMENT, PAYMENT)::run)
        .hasMessageContainingAll("event 2, 1@a (Paid), in state.repeats", "JVM, restarted:");
  }

  @Test
  void sqlHandlersRunInADatabase(@TempDir Path folder) {
    Scenario<Ledger> sale = Scenario.of(Ledger.class).given("till", new Sold("tea", 4));
    String row = "{\"sku\": \"tea\", \"units\": 4}";

    sale.run().hasRows("select * from ledger", row);
    sale.withDatabase("jdbc:sqlite:" + folder.resolve("own.db"))
        .run()
        .hasRows("select * from ledger", row);
    assertThat(folder.resolve("own.db")).isNotEmptyFile();
    assertThat(sale.given("till", new Sold("tea", 1)).runToFault()).contains("UNIQUE");
  }

  @Test
  void namesEachFieldThatIsReadButNeverCarried() {
    Projected<Order> run =
        Scenario.of(Order.class)
            .given(
                TestEvent.of(
                    "order-1",
                    "Ordered",
                    "{\"lines\": [{\"Sku\": \"a\", \"id\": 1, \"quantiy\": 2}]}"),
                TestEvent.of("order-1", PAYMENT).withMetadata("{\"userName\": \"ann\"}"))
            .run();

    assertThat(run.warnings())
        .containsExactly(
            "A handler reads the field 'lines[].quantity', but no Ordered event has it."
                + " The nearest key is 'lines[].quantiy'.",
            "A handler reads the metadata field 'user', but no payment.received event has it."
                + " The nearest key is 'userName'.");
    assertThatThrownBy(() -> run.hasState("order-1", "{}")).hasMessageContaining("quantiy");
  }

  @Test
  void saysWhatItSawWhenNoEventIsHandled() {
    Scenario<Order> astray =
        Scenario.of(Order.class)
            .given("orders-1", PAYMENT)
            .given("orders-2", PAYMENT)
            .given("order-1", new Sold("tea", 1));

    assertThat(astray.run().warnings())
        .containsExactly(
            "No event was handled. The projection handles Ordered, payment.received in the category"
                + " order. The scenario holds events in the streams orders-* (2), order-1 (1), with the"
                + " types payment.received (2), Sold (1).");
  }
}
