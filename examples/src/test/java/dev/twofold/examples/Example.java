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
            {"": {"count": 3}}"""),
        new Example(
            "shopping-cart-counter",
            "carts.json",
            """
            {"#4": {"count": 2}, "#5": {"count": 2}, "#6": {"count": 2}, "#7": {"count": 1}}"""
                .replace("#", CART)),
        new Example(
            "pony-jump-count",
            "ponies.json",
            """
            {"": {"count": 3}}"""));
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
