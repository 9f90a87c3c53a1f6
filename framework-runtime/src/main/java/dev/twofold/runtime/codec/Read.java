package dev.twofold.runtime.codec;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.twofold.runtime.spi.Decoder;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads values. Each method starts on a value's first token and ends on its last. */
public final class Read {
  private Read() {}

  /** Returns whether the value is null. */
  public static boolean isNull(JsonParser json) {
    return json.currentToken() == JsonToken.VALUE_NULL;
  }

  /** Returns the parser, if it is at an object. */
  public static JsonParser object(JsonParser json) throws IOException {
    if (!json.isExpectedStartObjectToken()) {
      throw BadValue.mismatch(json, "an object");
    }
    return json;
  }

  /** Reads a string, or the spelling of a number or a boolean. */
  public static @Nullable String string(JsonParser json) throws IOException {
    return isNull(json) ? null : text(json, "a string");
  }

  /** Reads a {@code boolean}; null is false. */
  public static boolean booleanValue(JsonParser json) throws IOException {
    return switch (json.currentToken()) {
      case VALUE_TRUE -> true;
      case VALUE_FALSE, VALUE_NULL -> false;
      default -> parseBoolean(text(json, "true or false"));
    };
  }

  /** Reads a {@code byte}; null is 0. */
  public static byte byteValue(JsonParser json) throws IOException {
    return isNull(json) ? 0 : parseByte(text(json, "a byte"));
  }

  /** Reads a {@code short}; null is 0. */
  public static short shortValue(JsonParser json) throws IOException {
    return isNull(json) ? 0 : parseShort(text(json, "a short"));
  }

  /** Reads an {@code int}; null is 0. */
  public static int intValue(JsonParser json) throws IOException {
    if (json.isExpectedNumberIntToken() && json.getNumberType() == JsonParser.NumberType.INT) {
      return json.getIntValue();
    }
    return isNull(json) ? 0 : parseInt(text(json, "an int"));
  }

  /** Reads a {@code long}; null is 0. */
  public static long longValue(JsonParser json) throws IOException {
    if (json.isExpectedNumberIntToken()
        && json.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
      return json.getLongValue();
    }
    return isNull(json) ? 0 : parseLong(text(json, "a long"));
  }

  /** Reads a {@code float}; null is 0. */
  public static float floatValue(JsonParser json) throws IOException {
    return Numbers.narrow(doubleValue(json));
  }

  /** Reads a {@code double}; null is 0. */
  public static double doubleValue(JsonParser json) throws IOException {
    if (json.currentToken().isNumeric()) {
      double value = json.getDoubleValue();
      // Jackson reads -0 as an integer, which has no sign.
      if (Double.isFinite(value) && value != 0) {
        return value;
      }
    }
    return isNull(json) ? 0 : Numbers.real(text(json, "a double"));
  }

  /** Reads a {@code char}; null is the character 0. */
  public static char charValue(JsonParser json) throws IOException {
    return isNull(json) ? 0 : parseChar(text(json, "one character"));
  }

  /** Reads an array into an empty collection. */
  public static <E extends @Nullable Object, C extends Collection<E>> @Nullable C collection(
      JsonParser json, C empty, Decoder<E> element) throws IOException {
    if (isNull(json)) {
      return null;
    }
    array(json);
    for (int index = 0; json.nextToken() != JsonToken.END_ARRAY; index++) {
      try {
        E value = element.read(json);
        if (value == null && refusesNull(empty)) {
          throw new BadValue(
              "is null, which a " + empty.getClass().getSimpleName() + " cannot hold");
        }
        empty.add(value);
      } catch (BadValue e) {
        throw e.in(index);
      }
    }
    return empty;
  }

  /** Reads an array into a Java array of a component type, which may be primitive. */
  public static @Nullable Object array(JsonParser json, Class<?> component, Decoder<?> element)
      throws IOException {
    List<@Nullable Object> values = collection(json, new ArrayList<>(), element::read);
    if (values == null) {
      return null;
    }
    Object array = Array.newInstance(component, values.size());
    for (int i = 0; i < values.size(); i++) {
      Array.set(array, i, values.get(i));
    }
    return array;
  }

  /** Reads an object into an empty map. */
  public static <K, V extends @Nullable Object, M extends Map<K, V>> @Nullable M map(
      JsonParser json, M empty, Function<String, K> key, Decoder<V> value) throws IOException {
    if (isNull(json)) {
      return null;
    }
    Faults faults = new Faults(object(json));
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      json.nextToken();
      faults.forgive(name);
      try {
        K parsed = key.apply(name);
        V read = null;
        try {
          read = value.read(json);
        } finally {
          // A repeated key keeps its first place, even if its first value was faulty.
          empty.put(parsed, read);
        }
      } catch (RuntimeException e) {
        faults.note(name, name, e);
      }
    }
    faults.throwFirst();
    return empty;
  }

  /** Moves to the next component of a composite key, which must be there. */
  public static JsonParser component(JsonParser json) throws IOException {
    if (json.nextToken() == JsonToken.END_ARRAY) {
      throw new BadValue("is a key with too few components");
    }
    return json;
  }

  /** Moves to the end of a composite key, which must come next. */
  public static void endOfKey(JsonParser json) throws IOException {
    if (json.nextToken() != JsonToken.END_ARRAY) {
      throw new BadValue("is a key with too many components");
    }
  }

  /** Checks that the parser is at an array. */
  public static void array(JsonParser json) throws IOException {
    if (!json.isExpectedStartArrayToken()) {
      throw BadValue.mismatch(json, "an array");
    }
  }

  /** Reads a map's key that is a record, whose text is a JSON array. */
  public static <T> T key(String text, Decoder<T> decoder) {
    try (JsonParser json = JsonText.parser(text)) {
      return decoder.read(json);
    } catch (IOException _) {
      throw BadValue.mismatch(text, "a JSON array");
    }
  }

  private static boolean refusesNull(Collection<?> collection) {
    return collection instanceof ArrayDeque
        || collection instanceof EnumSet
        || (collection instanceof SortedSet<?> sorted && sorted.comparator() == null);
  }

  static String text(JsonParser json, String expected) throws IOException {
    if (json.currentToken().isStructStart()) {
      throw BadValue.mismatch(json, expected);
    }
    return json.getText();
  }

  static boolean parseBoolean(String text) {
    if (!text.equals("true") && !text.equals("false")) {
      throw BadValue.mismatch(text, "true or false");
    }
    return text.equals("true");
  }

  static byte parseByte(String text) {
    return (byte) Numbers.whole(text, Byte.MIN_VALUE, Byte.MAX_VALUE, "a byte");
  }

  static short parseShort(String text) {
    return (short) Numbers.whole(text, Short.MIN_VALUE, Short.MAX_VALUE, "a short");
  }

  static int parseInt(String text) {
    return (int) Numbers.whole(text, Integer.MIN_VALUE, Integer.MAX_VALUE, "an int");
  }

  static long parseLong(String text) {
    return Numbers.whole(text, Long.MIN_VALUE, Long.MAX_VALUE, "a long");
  }

  static char parseChar(String text) {
    if (text.length() != 1) {
      throw BadValue.mismatch(text, "one character");
    }
    return text.charAt(0);
  }
}
