package dev.twofold.testing.internal.generate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.twofold.processor.internal.output.EventSchema;
import dev.twofold.processor.internal.output.EventSchema.Field;
import dev.twofold.processor.internal.output.EventSchema.Kind;
import dev.twofold.processor.internal.shape.ScalarKind;
import dev.twofold.testing.internal.host.Documents;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generates the JSON of one event's body and metadata. */
final class Values {
  /** Where a type that contains itself gets no more elements, and where it gets null. */
  private static final int LAST_FULL_DEPTH = 4;

  private static final int MAX_DEPTH = 6;
  private static final int MAX_ELEMENTS = 3;

  private final EventSchema schema;
  private final Recipe recipe;
  private final Choices choices;
  private final Scalars scalars;

  Values(EventSchema schema, Recipe recipe, Choices choices) {
    this.schema = schema;
    this.recipe = recipe;
    this.choices = choices;
    scalars = new Scalars(choices, schema.literals(), recipe.edgeCases());
  }

  /** Returns an object that fits each of several views of it. The first has the last word. */
  ObjectNode document(List<EventSchema.Type> views, String path) {
    ObjectNode document = Documents.MAPPER.createObjectNode();
    for (EventSchema.Type view : views) {
      JsonNode value = view.kind() == Kind.JSON ? untyped(path, 0) : of(view, path, 0);
      value.forEachEntry(document::putIfAbsent);
    }
    return document;
  }

  private JsonNode of(EventSchema.Type type, String path, int depth) {
    return switch (type.kind()) {
      case SCALAR -> scalars.of(ScalarKind.valueOf(type.name()), path);
      case ENUM ->
          type.labels().isEmpty()
              ? NullNode.getInstance()
              : TextNode.valueOf(choices.among(path, type.labels()));
      case LIST -> list(type.parts().getFirst(), path, depth);
      case MAP -> map(type.parts().getFirst(), type.parts().get(1), path, depth);
      case BEAN -> depth > MAX_DEPTH ? NullNode.getInstance() : bean(type, path, depth);
      case CHOICE -> depth > MAX_DEPTH ? NullNode.getInstance() : choice(type, path, depth);
      case JSON -> anything(path, depth);
    };
  }

  private ArrayNode list(EventSchema.Type element, String path, int depth) {
    ArrayNode list = Documents.MAPPER.createArrayNode();
    elements(path, depth).forEach(item -> list.add(of(element, item, depth + 1)));
    return list;
  }

  private ObjectNode map(EventSchema.Type key, EventSchema.Type value, String path, int depth) {
    ObjectNode map = Documents.MAPPER.createObjectNode();
    for (String item : elements(path, depth)) {
      JsonNode name = key(key, item + "#key");
      map.set(name.isArray() ? name.toString() : name.asText(), of(value, item, depth + 1));
    }
    return map;
  }

  /** A record that is a key is written as the array of its components. */
  private JsonNode key(EventSchema.Type type, String path) {
    if (type.kind() != Kind.BEAN) {
      return of(type, path, 0);
    }
    ArrayNode components = Documents.MAPPER.createArrayNode();
    for (Field field : schema.bean(type).fields()) {
      components.add(key(field.type(), path + "." + field.name()));
    }
    return components;
  }

  /** Each element is there or not by a choice of its own, so that shrinking can drop any. */
  private List<String> elements(String path, int depth) {
    return IntStream.range(0, depth > LAST_FULL_DEPTH ? 0 : MAX_ELEMENTS)
        .mapToObj(index -> path + "[" + index + "]")
        .filter(item -> choices.oneIn(item + "#present", 2))
        .toList();
  }

  private ObjectNode choice(EventSchema.Type type, String path, int depth) {
    int chosen = (int) choices.below(path + "#class", type.parts().size());
    return bean(type.parts().get(chosen), path, depth).put(type.name(), type.labels().get(chosen));
  }

  private ObjectNode bean(EventSchema.Type type, String path, int depth) {
    ObjectNode bean = Documents.MAPPER.createObjectNode();
    for (Field field : schema.bean(type).fields()) {
      String member = path + "." + field.name();
      List<JsonNode> given = recipe.values().get(field.name());
      if (given != null) {
        bean.set(field.name(), choices.among(member, given));
      } else if (!(field.optional() || recipe.edgeCases())
          || !choices.oneIn(member + "#missing", field.optional() ? 4 : 12)) {
        bean.set(field.name(), of(field.type(), member, depth + 1));
      } else if (choices.oneIn(member + "#null", 2)) {
        bean.putNull(field.name());
      }
    }
    return bean;
  }

  private JsonNode anything(String path, int depth) {
    return depth < 2 && choices.oneIn(path + "#object", 4)
        ? untyped(path, depth)
        : scalars.of(
            choices.among(
                path + "#kind", List.of(ScalarKind.INT, ScalarKind.STRING, ScalarKind.BOOLEAN)),
            path);
  }

  /** The keys that code looks up in an untyped value are among its literals. */
  private ObjectNode untyped(String path, int depth) {
    ObjectNode object = Documents.MAPPER.createObjectNode();
    for (String key : Stream.concat(Stream.of("a"), schema.literals().stream()).toList()) {
      if (choices.oneIn(path + "." + key + "#present", 2)) {
        object.set(key, anything(path + "." + key, depth + 1));
      }
    }
    if (depth == 0) {
      recipe.values().forEach((key, given) -> object.set(key, choices.among(path + key, given)));
    }
    return object;
  }
}
