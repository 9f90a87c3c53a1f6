package dev.twofold.runtime.codec;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.twofold.annotations.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JSON value that keeps the order of its members and the spelling of its numbers. */
public final class JsonValue implements Json {
  private static final Pattern INDEX = Pattern.compile("[0-9]{1,9}");
  private static final JsonValue MISSING = new JsonValue(Kind.NULL, "null", null);

  /** In the order in which values sort. */
  enum Kind {
    NULL,
    BOOLEAN,
    NUMBER,
    STRING,
    ARRAY,
    OBJECT
  }

  private final Kind kind;

  /** A list, a map, or a scalar's text. */
  private final Object content;

  /** The name of the member that the value is or lies in, for faults. */
  private final @Nullable String name;

  private JsonValue(Kind kind, Object content, @Nullable String name) {
    this.kind = kind;
    this.content = content;
    this.name = name;
  }

  /** Reads any value; JSON's null is a value too. */
  public static JsonValue read(JsonParser json) throws IOException {
    return read(json, null);
  }

  private static JsonValue read(JsonParser json, @Nullable String name) throws IOException {
    return switch (json.currentToken()) {
      case START_OBJECT -> {
        Map<String, JsonValue> members = new LinkedHashMap<>();
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
          json.nextToken();
          members.put(key, read(json, key));
        }
        yield new JsonValue(Kind.OBJECT, members, name);
      }
      case START_ARRAY -> {
        List<JsonValue> items = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
          items.add(read(json, name));
        }
        yield new JsonValue(Kind.ARRAY, items, name);
      }
      case VALUE_STRING -> new JsonValue(Kind.STRING, json.getText(), name);
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new JsonValue(Kind.NUMBER, json.getText(), name);
      case VALUE_TRUE, VALUE_FALSE -> new JsonValue(Kind.BOOLEAN, json.getText(), name);
      default -> MISSING;
    };
  }

  /** Reads a field's value, for which JSON's null is Java's. */
  public static @Nullable Json readField(JsonParser json) throws IOException {
    return Read.isNull(json) ? null : read(json, json.currentName());
  }

  /** Writes a value as it was read. */
  public static void write(@Nullable Json value, JsonGenerator json) throws IOException {
    if (value == null) {
      json.writeNull();
      return;
    }
    if (!(value instanceof JsonValue own)) {
      throw new BadValue("is a " + value.getClass().getName() + ", not a Json that Twofold gave");
    }
    switch (own.kind) {
      case NULL -> json.writeNull();
      case BOOLEAN -> json.writeBoolean(own.text().equals("true"));
      case NUMBER -> json.writeNumber(own.text());
      case STRING -> json.writeString(own.text());
      case ARRAY -> Write.collection(own.items(), json, JsonValue::write);
      case OBJECT -> Write.map(own.members(), json, key -> key, JsonValue::write);
    }
  }

  static <T extends @Nullable Object> JsonValue of(T value, Encoder<T> encoder) {
    try (JsonParser json = JsonText.parser(JsonText.string(value, encoder))) {
      return read(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  /** Returns a parser at this value's first token. */
  public JsonParser parser() throws IOException {
    return JsonText.parser(toString());
  }

  /** Returns the tag that tells which class this object has. */
  public String tag(String property) {
    if (kind != Kind.OBJECT) {
      throw BadValue.mismatch(toString(), "an object");
    }
    String tag = get(property).asString();
    if (tag == null) {
      throw new BadValue("is missing, so the object's class is unknown").in(property);
    }
    return tag;
  }

  /** Returns the fault of a tag that is none of the known ones. */
  public BadValue unknownTag(String property, String... known) {
    return BadValue.mismatch(tag(property), "one of " + Arrays.toString(known)).in(property);
  }

  @Override
  public JsonValue get(String name) {
    return members().getOrDefault(Objects.requireNonNull(name), MISSING);
  }

  @Override
  public JsonValue get(int index) {
    return index >= 0 && index < items().size() ? items().get(index) : MISSING;
  }

  @Override
  public Json at(String path) {
    JsonValue value = this;
    for (String step : path.split("\\.", -1)) {
      value =
          value.isArray() && INDEX.matcher(step).matches()
              ? value.get(Integer.parseInt(step))
              : value.get(step);
    }
    return value;
  }

  @Override
  public boolean has(String name) {
    return !get(name).isNull();
  }

  @Override
  public boolean isNull() {
    return kind == Kind.NULL;
  }

  @Override
  public boolean isObject() {
    return kind == Kind.OBJECT;
  }

  @Override
  public boolean isArray() {
    return kind == Kind.ARRAY;
  }

  @Override
  public boolean isString() {
    return kind == Kind.STRING;
  }

  @Override
  public boolean isNumber() {
    return kind == Kind.NUMBER;
  }

  @Override
  public boolean isBoolean() {
    return kind == Kind.BOOLEAN;
  }

  @Override
  public int size() {
    return isObject() ? members().size() : items().size();
  }

  @Override
  public List<String> keys() {
    return members().keySet().stream().sorted().toList();
  }

  @Override
  public List<Json> elements() {
    return Collections.unmodifiableList(items());
  }

  @Override
  public @Nullable String asString() {
    return isNull() ? null : scalar(Scalars.STRING);
  }

  @Override
  public String asString(String fallback) {
    return isNull() ? fallback : scalar(Scalars.STRING);
  }

  @Override
  public int asInt() {
    return asInt(0);
  }

  @Override
  public int asInt(int fallback) {
    return isNull() ? fallback : scalar(Scalars.INT);
  }

  @Override
  public long asLong() {
    return asLong(0);
  }

  @Override
  public long asLong(long fallback) {
    return isNull() ? fallback : scalar(Scalars.LONG);
  }

  @Override
  public double asDouble() {
    return asDouble(0);
  }

  @Override
  public double asDouble(double fallback) {
    return isNull() ? fallback : scalar(Scalars.DOUBLE);
  }

  @Override
  public boolean asBoolean() {
    return asBoolean(false);
  }

  @Override
  public boolean asBoolean(boolean fallback) {
    return isNull() ? fallback : scalar(Scalars.BOOLEAN);
  }

  @Override
  public @Nullable BigDecimal asDecimal() {
    return isNull() ? null : scalar(Scalars.BIG_DECIMAL);
  }

  @Override
  @SuppressWarnings("unchecked")
  public <T> @Nullable T as(Class<T> type) {
    try (JsonParser json = parser()) {
      return (T) ClassDecoders.of(type).read(json);
    } catch (BadValue e) {
      throw named(e);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  private <T> T scalar(Scalar<T> scalar) {
    try {
      if (isObject() || isArray()) {
        throw new BadValue("is an " + (isObject() ? "object" : "array") + ", not a single value");
      }
      return scalar.parse(text());
    } catch (BadValue e) {
      throw named(e);
    }
  }

  private BadValue named(BadValue fault) {
    return name == null ? fault : fault.in(name);
  }

  Kind kind() {
    return kind;
  }

  String text() {
    return (String) content;
  }

  @SuppressWarnings("unchecked")
  List<JsonValue> items() {
    return isArray() ? (List<JsonValue>) content : List.of();
  }

  @SuppressWarnings("unchecked")
  Map<String, JsonValue> members() {
    return isObject() ? (Map<String, JsonValue>) content : Map.of();
  }

  /** Numbers are equal by value, and members in any order. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JsonValue value && JsonOrder.compare(this, value) == 0;
  }

  @Override
  public int hashCode() {
    return switch (kind) {
      case NUMBER -> Double.hashCode(Double.parseDouble(text()) + 0.0);
      case OBJECT -> JsonOrder.pairs(this).hashCode();
      default -> content.hashCode();
    };
  }

  /** Returns compact JSON. */
  @Override
  public String toString() {
    return JsonText.string(this, JsonValue::write);
  }
}
