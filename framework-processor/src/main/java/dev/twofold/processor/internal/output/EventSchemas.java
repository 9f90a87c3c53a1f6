package dev.twofold.processor.internal.output;

import dev.twofold.processor.internal.model.ProjectionModel;
import dev.twofold.processor.internal.model.Route;
import dev.twofold.processor.internal.output.EventSchema.Bean;
import dev.twofold.processor.internal.output.EventSchema.Event;
import dev.twofold.processor.internal.output.EventSchema.Field;
import dev.twofold.processor.internal.output.EventSchema.Kind;
import dev.twofold.processor.internal.shape.Annotations;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Property;
import dev.twofold.processor.internal.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.AnnotatedConstruct;
import org.jspecify.annotations.Nullable;

/** Works out a projection's {@link EventSchema} from the shapes of its handlers' parameters. */
final class EventSchemas {
  private final Map<String, Bean> beans = new TreeMap<>();
  private final @Nullable Set<String> readFields;

  private EventSchemas(@Nullable Set<String> readFields) {
    this.readFields = readFields;
  }

  static EventSchema of(ProjectionModel model, Findings findings) {
    EventSchemas schemas = new EventSchemas(findings.facts().readFields());
    List<Event> events = model.routes().stream().map(schemas::event).toList();
    return new EventSchema(events, schemas.beans, List.copyOf(findings.literals()));
  }

  private Event event(Route route) {
    return new Event(
        route.eventType(), types(route, Route.Call::body), types(route, Route.Call::metadata));
  }

  private List<EventSchema.Type> types(Route route, Function<Route.Call, @Nullable Shape> part) {
    return Stream.of(route.handler(), route.key(), route.created())
        .flatMap(call -> Stream.iterate(call, Objects::nonNull, Route.Call::upcast))
        .flatMap(call -> Stream.ofNullable(part.apply(call)))
        .map(this::type)
        .distinct()
        .toList();
  }

  private EventSchema.Type type(Shape shape) {
    return switch (shape) {
      case Shape.Scalar scalar ->
          new EventSchema.Type(Kind.SCALAR, scalar.kind().name(), List.of(), List.of());
      case Shape.EnumShape choices -> {
        List<String> names = choices.constants().stream().map(Shape.Constant::jsonName).toList();
        yield new EventSchema.Type(Kind.ENUM, "", names, List.of());
      }
      case Shape.OptionalShape optional -> type(optional.value());
      case Shape.Sequence sequence ->
          new EventSchema.Type(Kind.LIST, "", List.of(), List.of(type(sequence.element())));
      case Shape.MapShape map ->
          new EventSchema.Type(
              Kind.MAP, "", List.of(), List.of(type(map.key()), type(map.value())));
      case Shape.Polymorphic choices ->
          new EventSchema.Type(
              Kind.CHOICE,
              choices.tagProperty(),
              choices.subtypes().stream().map(subtype -> subtype.tags().getFirst()).toList(),
              choices.subtypes().stream().map(subtype -> type(subtype.shape())).toList());
      case ObjectShape object -> bean(object);
      default -> new EventSchema.Type(Kind.JSON, "", List.of(), List.of());
    };
  }

  private EventSchema.Type bean(ObjectShape shape) {
    String name = shape.type().toString();
    if (!beans.containsKey(name)) {
      // It is listed before its fields are, since they may lead back to it.
      List<Field> fields = new ArrayList<>();
      beans.put(name, new Bean(shape.element().getQualifiedName().toString(), fields));
      shape.properties().forEach(property -> fields.add(field(property)));
    }
    return new EventSchema.Type(Kind.BEAN, name, List.of(), List.of());
  }

  private Field field(Property property) {
    return new Field(
        Stream.concat(Stream.of(property.jsonName()), property.lookupNames().stream())
            .distinct()
            .toList(),
        readFields == null || readFields.contains(property.slot()),
        property.shape() instanceof Shape.OptionalShape || isNullable(property),
        type(property.shape()));
  }

  private static boolean isNullable(Property property) {
    return Stream.ofNullable(property.field())
        .flatMap(field -> Stream.<AnnotatedConstruct>of(field, field.asType()))
        .flatMap(annotated -> annotated.getAnnotationMirrors().stream())
        .anyMatch(annotation -> Annotations.name(annotation).endsWith(".Nullable"));
  }
}
