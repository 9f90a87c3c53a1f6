package dev.twofold.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twofold.conformance.Checkout;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.compare.Difference;
import dev.twofold.testing.internal.host.Documents;
import java.nio.file.Path;
import java.util.List;

/**
 * An example, its events and its right answer.
 *
 * @param states the states by partition, as JSON
 */
record Example(String name, String fixture, String states) {
  private static final String CART = "shoppingCart-b989fe21-9469-4017-8d71-9820b8dd116";

  static List<Example> all() {
    return List.of(
        new Example(
            "xbox-one-s-counter",
            "carts.json",
            """
            {"": {"count": 3}}\
            """),
        new Example(
            "shopping-cart-counter",
            "carts.json",
            """
            {"#4": {"count": 2}, "#5": {"count": 2}, "#6": {"count": 2}, "#7": {"count": 1}}\
            """
                .replace("#", CART)),
        new Example(
            "pony-jump-count",
            "ponies.json",
            """
            {"": {"count": 3}}\
            """),
        new Example(
            "account-balances",
            "bank.json",
            """
            {"alice": {"balance": "70.20", "currency": "USD", "updatedAt": "2026-03-05T09:00:00Z"},
             "bob": {"balance": "0.30", "currency": "USD", "updatedAt": "2026-03-04T09:00:00Z"}}\
            """),
        new Example(
            "deposit-analytics",
            "bank.json",
            """
            {"": {"total": "100.80"}}\
            """),
        new Example(
            "user-following",
            "concerts.json",
            """
            {"[\\"user-1\\",\\"pearl-jam\\"]": {"followedAt": 5000},
             "[\\"user-2\\",\\"pearl-jam\\"]": {"followedAt": 3000}}\
            """),
        new Example(
            "artist-show-directory",
            "concerts.json",
            """
            {"show-1": {"artistId": "pearl-jam", "title": "Summer tour", "venue": "Harbour Arena",
                        "date": "2027-06-12", "createdAt": 2500},
             "show-2": {"artistId": "night-owls", "title": "Late set", "venue": "Café Nørd",
                        "date": "2027-07-01", "createdAt": 3500}}\
            """));
  }

  Path file() {
    return Checkout.file("examples/fixtures/" + fixture);
  }

  ProjectionDefinition<?> definition() {
    try (Twofold twofold = Twofold.builder().build()) {
      return twofold.projections().stream()
          .filter(each -> each.name().equals(name))
          .findFirst()
          .orElseThrow();
    }
  }

  void assertRightAnswer(Twofold twofold) {
    ObjectNode stored = Documents.MAPPER.createObjectNode();
    twofold
        .json(name)
        .states(null, 100)
        .entries()
        .forEach((key, state) -> stored.set(key, Documents.parse(state)));
    assertRightAnswer(stored);
  }

  void assertRightAnswer(JsonNode actual) {
    assertThat(Difference.first("states", Documents.parse(states), actual)).isEmpty();
  }

  @Override
  public String toString() {
    return name;
  }
}
