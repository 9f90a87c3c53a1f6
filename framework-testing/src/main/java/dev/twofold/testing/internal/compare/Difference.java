package dev.twofold.testing.internal.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A place where two JSON values differ.
 *
 * @param path the field, such as {@code state.items[2].price}
 * @param expected the value on the first host, missing if it has none
 * @param actual the value on the other
 */
public record Difference(String path, JsonNode expected, JsonNode actual) {
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$]*");

  /** The most digits that a double is printed with. */
  private static final int DOUBLE_DIGITS = 17;

  /** Finds the first difference, whatever the order of keys and the spelling of numbers. */
  public static Optional<Difference> first(String path, JsonNode expected, JsonNode actual) {
    return find(expected, actual, 1).stream().findFirst().map(inner -> inner.under(path));
  }

  /** Finds each difference, as {@link #first} does the first. */
  public static List<Difference> all(String path, JsonNode expected, JsonNode actual) {
    return find(expected, actual, Integer.MAX_VALUE).stream()
        .map(inner -> inner.under(path))
        .toList();
  }

  private static List<Difference> find(JsonNode expected, JsonNode actual, int wanted) {
    if (expected.isObject() && actual.isObject()) {
      return findInObjects(expected, actual, wanted);
    }
    if (expected.isArray() && actual.isArray()) {
      return findInArrays(expected, actual, wanted);
    }
    boolean same =
        (expected.isNumber() && actual.isNumber())
            ? isSameNumber(expected, actual)
            : expected.equals(actual);
    return same ? List.of() : List.of(new Difference("", expected, actual));
  }

  private static List<Difference> findInObjects(JsonNode expected, JsonNode actual, int wanted) {
    Set<String> names = new LinkedHashSet<>();
    expected.fieldNames().forEachRemaining(names::add);
    actual.fieldNames().forEachRemaining(names::add);
    List<Difference> found = new ArrayList<>();
    for (String name : names) {
      for (Difference inner : find(expected.path(name), actual.path(name), wanted)) {
        found.add(
            inner.under(
                PLAIN_NAME.matcher(name).matches()
                    ? "." + name
                    : "[" + TextNode.valueOf(name) + "]"));
      }
      if (found.size() >= wanted) {
        break;
      }
    }
    return found;
  }

  private static List<Difference> findInArrays(JsonNode expected, JsonNode actual, int wanted) {
    List<Difference> found = new ArrayList<>();
    for (int i = 0; i < Math.max(expected.size(), actual.size()) && found.size() < wanted; i++) {
      for (Difference inner : find(expected.path(i), actual.path(i), wanted)) {
        found.add(inner.under("[" + i + "]"));
      }
    }
    return found;
  }

  // One double has several spellings (4.9E-324 and 5e-324), but whole numbers must match exactly.
  private static boolean isSameNumber(JsonNode expected, JsonNode actual) {
    BigDecimal value = expected.decimalValue();
    boolean mayBeDouble = !expected.isIntegralNumber() && value.precision() <= DOUBLE_DIGITS;
    return value.compareTo(actual.decimalValue()) == 0
        || (mayBeDouble && expected.doubleValue() == actual.doubleValue());
  }

  private Difference under(String parent) {
    return new Difference(parent + path, expected, actual);
  }
}
