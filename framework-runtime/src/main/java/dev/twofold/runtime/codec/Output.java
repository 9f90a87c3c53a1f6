package dev.twofold.runtime.codec;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.twofold.annotations.Json;
import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes emitted bodies, their metadata and results, going by each value's own class. */
public final class Output {
  private Output() {}

  /** Writes any value by the rules of state, without Twofold's own tags. */
  public static void write(@Nullable Object value, JsonGenerator json) throws IOException {
    write(value, json, false);
  }

  private static void write(@Nullable Object value, JsonGenerator json, boolean asString)
      throws IOException {
    if (value == null) {
      json.writeNull();
      return;
    }
    Scalar<Object> scalar = Scalars.find(value.getClass());
    Encoder<@Nullable Object> part =
        asString ? (item, out) -> write(item, out, true) : Output::write;
    if (asString && value instanceof Long) {
      json.writeString(value.toString());
    } else if (scalar != null) {
      scalar.write(value, json);
    } else if (value instanceof Json tree) {
      JsonValue.write(tree, json);
    } else if (value instanceof Collection<?> collection) {
      Write.collection(collection, json, part);
    } else if (value instanceof Map<?, ?> map) {
      Write.map(map, json, Output::key, part);
    } else if (value instanceof Optional<?> optional) {
      write(optional.orElse(null), json, asString);
    } else if (value.getClass().isArray()) {
      Write.array(value, json, part);
    } else {
      object(value, json);
    }
  }

  private static void object(Object value, JsonGenerator json) throws IOException {
    if (Bean.isPlatform(value.getClass())) {
      throw new BadValue("is a " + value.getClass().getName() + ", which has no JSON form");
    }
    Bean bean = Bean.of(value.getClass());
    json.writeStartObject();
    if (bean.tagProperty() != null) {
      json.writeStringField(bean.tagProperty(), bean.tag());
    }
    for (Bean.Written member : bean.written()) {
      json.writeFieldName(member.jsonName());
      try {
        write(member.get(value), json, member.asString());
      } catch (BadValue e) {
        throw e.in(member.jsonName());
      }
    }
    json.writeEndObject();
  }

  private static @Nullable String key(Object key) {
    Scalar<Object> scalar = Scalars.find(key.getClass());
    if (scalar != null) {
      return scalar.print(key);
    }
    if (!(key instanceof Record)) {
      throw new BadValue("has a key of " + key.getClass() + ", which cannot be a JSON name");
    }
    return JsonText.string(key, Output::components);
  }

  private static void components(Object key, JsonGenerator json) throws IOException {
    json.writeStartArray();
    for (Bean.Written member : Bean.of(key.getClass()).written()) {
      Object component = member.get(key);
      if (component instanceof Record) {
        components(component, json);
      } else {
        write(component, json);
      }
    }
    json.writeEndArray();
  }
}
