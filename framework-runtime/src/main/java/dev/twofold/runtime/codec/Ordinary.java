package dev.twofold.runtime.codec;

import dev.twofold.runtime.internal.store.StoredText;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Quick tests that a value fits JSON and a column in any store. One that fails is only worth a
 * closer look.
 */
public final class Ordinary {
  /** Looking through a larger collection after every event would make a replay quadratic. */
  private static final int MAX_ELEMENTS = 32;

  private static final int MAX_INDEXED_LENGTH = 200;
  private static final int MAX_OFFSET_SECONDS = 15 * 3600;
  private static final Instant YEAR_1 = Instant.parse("0001-01-01T00:00:00Z");
  private static final Instant YEAR_10000 = Instant.parse("+10000-01-01T00:00:00Z");

  private Ordinary() {}

  /** Tests a number. */
  public static boolean value(double value) {
    return Double.isFinite(value);
  }

  /** Tests a character. */
  public static boolean value(char value) {
    return StoredText.isStorable(value);
  }

  /** Tests a scalar or a {@code Json}. */
  public static boolean value(@Nullable Object value) {
    return switch (value) {
      case String text -> StoredText.isStorable(text);
      case BigDecimal decimal -> decimal.scale() <= Numbers.MAX_DIGITS;
      case Number number -> value(number.doubleValue());
      case Character character -> value(character.charValue());
      case JsonValue json ->
          json.isString()
              ? value(json.text())
              : elements(json.isObject() ? json.members() : json.items(), Ordinary::value)
                  && keys(json.members(), Ordinary::value);
      case null -> true;
      default -> time(value);
    };
  }

  private static boolean time(Object value) {
    return switch (value) {
      case Instant time ->
          (!time.isBefore(YEAR_1) && time.isBefore(YEAR_10000))
              || time.equals(Instant.MIN)
              || time.equals(Instant.MAX);
      case LocalDate date ->
          year(date.getYear()) || date.equals(LocalDate.MIN) || date.equals(LocalDate.MAX);
      case LocalDateTime time -> year(time.getYear());
      case OffsetDateTime time ->
          year(time.getYear())
              && Math.abs(time.getOffset().getTotalSeconds()) <= MAX_OFFSET_SECONDS;
      default -> true;
    };
  }

  private static boolean year(int year) {
    return year >= 1 && year <= 9999;
  }

  /** Tests the value of a column that has an index. */
  public static boolean indexed(@Nullable Object value) {
    return !(value instanceof String text) || text.length() <= MAX_INDEXED_LENGTH;
  }

  /** Returns what an {@code Optional} holds, or null. */
  public static @Nullable Object content(@Nullable Object optional) {
    return optional == null ? null : ((Optional<?>) optional).orElse(null);
  }

  /** Tests a map. The JDK's other maps refuse a null key themselves. */
  public static boolean hasNoNullKey(@Nullable Object map) {
    return !(map instanceof HashMap<?, ?> hashed && hashed.containsKey(null));
  }

  /** Tests the keys of a small map. */
  public static boolean keys(@Nullable Object map, Predicate<@Nullable Object> test) {
    return map == null || all(((Map<?, ?>) map).keySet(), test);
  }

  /** Tests the elements of a small collection or array, or the values of a small map. */
  public static boolean elements(@Nullable Object container, Predicate<@Nullable Object> test) {
    if (container instanceof Collection<?> collection) {
      return all(collection, test);
    } else if (container instanceof Map<?, ?> map) {
      return all(map.values(), test);
    }
    return container == null
        || Array.getLength(container) > MAX_ELEMENTS
        || all(Write.elements(container), test);
  }

  private static boolean all(Collection<?> values, Predicate<@Nullable Object> test) {
    if (values.size() <= MAX_ELEMENTS) {
      for (Object value : values) {
        if (!test.test(value)) {
          return false;
        }
      }
    }
    return true;
  }
}
