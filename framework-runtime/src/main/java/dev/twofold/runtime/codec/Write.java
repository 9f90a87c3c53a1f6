package dev.twofold.runtime.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.twofold.runtime.internal.store.StoredText;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.Spliterator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes values by the rules of state. */
public final class Write {
  private Write() {}

  /** Writes a finite {@code double} in its shortest digits. */
  public static void doubleValue(double value, JsonGenerator json) throws IOException {
    json.writeNumber(Numbers.text(value));
  }

  /** Writes a finite {@code float} in its shortest digits. */
  public static void floatValue(float value, JsonGenerator json) throws IOException {
    json.writeNumber(Numbers.text(value));
  }

  /** Writes an array. A set with no order of its own is sorted by its elements' JSON. */
  public static <E extends @Nullable Object> void collection(
      @Nullable Collection<? extends E> values, JsonGenerator json, Encoder<E> element)
      throws IOException {
    if (values == null) {
      json.writeNull();
      return;
    }
    if (values instanceof Set<?> set && set.size() > 1 && !isOrdered(set)) {
      sorted(values, json, element);
      return;
    }
    json.writeStartArray();
    int index = 0;
    try {
      for (E value : values) {
        element.write(value, json);
        index++;
      }
    } catch (BadValue e) {
      throw e.in(index);
    }
    json.writeEndArray();
  }

  /** Writes a Java array, whose component type may be primitive. */
  @SuppressWarnings("unchecked")
  public static <E extends @Nullable Object> void array(
      @Nullable Object array, JsonGenerator json, Encoder<E> element) throws IOException {
    collection(array == null ? null : (List<E>) elements(array), json, element);
  }

  /** Writes an object. */
  public static <K, V extends @Nullable Object> void map(
      @Nullable Map<? extends K, ? extends V> map,
      JsonGenerator json,
      Function<K, @Nullable String> key,
      Encoder<V> value)
      throws IOException {
    if (map == null) {
      json.writeNull();
      return;
    }
    json.writeStartObject();
    for (Map.Entry<? extends K, ? extends V> entry : map.entrySet()) {
      String name = entry.getKey() == null ? null : key.apply(entry.getKey());
      if (name == null) {
        throw new BadValue("has a null key, which JSON cannot hold");
      }
      if (hasLoneSurrogate(name)) {
        // Jackson would write it, and then refuse to read it.
        throw new BadValue("has a key with half of a surrogate pair, which could not be reloaded");
      }
      json.writeFieldName(name);
      try {
        value.write(entry.getValue(), json);
      } catch (BadValue e) {
        throw e.in(name);
      }
    }
    json.writeEndObject();
  }

  /** Returns the text of a key that is a record, or null for null. */
  public static <T> @Nullable String key(@Nullable T key, Encoder<T> encoder) {
    return key == null ? null : JsonText.string(key, encoder);
  }

  /** Returns the content of an {@code Optional}, or null. */
  @SuppressWarnings("NullableOptional") // A user's field may be null.
  public static <T> @Nullable T unwrap(@Nullable Optional<? extends T> optional) {
    return optional == null ? null : optional.orElse(null);
  }

  /** Returns the fault of a value that would reload as another class. */
  public static BadValue unknownClass(Object value, String declared) {
    return new BadValue(
        "is a "
            + value.getClass().getName()
            + ", which cannot be reloaded as a "
            + declared
            + ". Make it a named class that is compiled with the projection");
  }

  static List<?> elements(Object array) {
    if (array instanceof Object[] objects) {
      return Arrays.asList(objects);
    }
    return IntStream.range(0, Array.getLength(array)).mapToObj(i -> Array.get(array, i)).toList();
  }

  private static boolean hasLoneSurrogate(String text) {
    return !StoredText.isStorable(text) && !UTF_8.newEncoder().canEncode(text);
  }

  private static boolean isOrdered(Set<?> set) {
    return set instanceof EnumSet
        || set.spliterator().hasCharacteristics(Spliterator.ORDERED)
        || set.getClass().getName().startsWith("java.util.EnumMap$");
  }

  @SuppressWarnings("unchecked")
  private static <E extends @Nullable Object> void sorted(
      Collection<? extends E> values, JsonGenerator json, Encoder<E> element) throws IOException {
    Object[] plain = values.toArray();
    if (allAre(plain, String.class) || allAre(plain, Integer.class)) {
      Arrays.sort(plain);
      collection((List<E>) Arrays.asList(plain), json, element);
      return;
    }
    List<E> unsorted = new ArrayList<>(values);
    JsonValue written = JsonValue.of(unsorted, (list, out) -> collection(list, out, element));
    List<JsonValue> elements = new ArrayList<>(written.items());
    elements.sort(JsonOrder::compare);
    collection(elements, json, JsonValue::write);
  }

  private static boolean allAre(Object[] values, Class<?> type) {
    for (Object value : values) {
      if (!type.isInstance(value)) {
        return false;
      }
    }
    return true;
  }
}
