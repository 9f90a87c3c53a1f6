package dev.twofold.testing.internal.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A place where two JSON values differ.
 *
 * @param path the field, such as {@code state.items[2].price}
 * @param expected the value on the first host, missing if it has none
 * @param actual the value on the other
 */
public record Difference(String path, JsonNode expected, JsonNode actual) {
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$]*");

  /** The most digits that any JDK prints for a double. */
  private static final int DOUBLE_DIGITS = 18;

  /** Finds the first difference, whatever the order of keys and the spelling of numbers. */
  public static Optional<Difference> first(String path, JsonNode expected, JsonNode actual) {
    return Optional.ofNullable(find(expected, actual)).map(inner -> inner.under(path));
  }

  private static @Nullable Difference find(JsonNode expected, JsonNode actual) {
    if (expected.isObject() && actual.isObject()) {
      return findInObjects(expected, actual);
    }
    if (expected.isArray() && actual.isArray()) {
      return findInArrays(expected, actual);
    }
    boolean same =
        (expected.isNumber() && actual.isNumber())
            ? isSameNumber(expected, actual)
            : expected.equals(actual);
    return same ? null : new Difference("", expected, actual);
  }

  private static @Nullable Difference findInObjects(JsonNode expected, JsonNode actual) {
    Set<String> names = new LinkedHashSet<>();
    expected.fieldNames().forEachRemaining(names::add);
    actual.fieldNames().forEachRemaining(names::add);
    for (String name : names) {
      Difference inner = find(expected.path(name), actual.path(name));
      if (inner != null) {
        return inner.under(
            PLAIN_NAME.matcher(name).matches() ? "." + name : "[" + TextNode.valueOf(name) + "]");
      }
    }
    return null;
  }

  private static @Nullable Difference findInArrays(JsonNode expected, JsonNode actual) {
    for (int i = 0; i < Math.max(expected.size(), actual.size()); i++) {
      Difference inner = find(expected.path(i), actual.path(i));
      if (inner != null) {
        return inner.under("[" + i + "]");
      }
    }
    return null;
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
