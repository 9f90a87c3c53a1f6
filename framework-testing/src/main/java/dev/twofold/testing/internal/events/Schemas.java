package dev.twofold.testing.internal.events;

import com.google.common.collect.MapMaker;
import dev.twofold.processor.internal.output.EventSchema;
import dev.twofold.processor.internal.output.EventSchema.Kind;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.host.Documents;
import dev.twofold.testing.internal.host.HostException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Loads and searches what the processor wrote down about a projection's events. */
public final class Schemas {
  private static final Map<ProjectionDefinition<?>, EventSchema> LOADED =
      new MapMaker().weakKeys().makeMap();

  private Schemas() {}

  /** Reads the schema that was generated beside a projection's classes. */
  public static EventSchema of(ProjectionDefinition<?> projection) {
    return LOADED.computeIfAbsent(projection, Schemas::read);
  }

  private static EventSchema read(ProjectionDefinition<?> projection) {
    String resource = EventSchema.resource(projection.name());
    try (InputStream in = projection.getClass().getClassLoader().getResourceAsStream(resource)) {
      if (in == null) {
        throw new HostException(
            resource + " is missing. Rebuild, and package all of the compiler's output.");
      }
      return Documents.MAPPER.readValue(in, EventSchema.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the event types whose body is decoded as a class. */
  public static List<String> eventTypes(EventSchema schema, Class<?> body) {
    return schema.events().stream()
        .filter(event -> event.bodies().stream().limit(1).anyMatch(type -> is(schema, type, body)))
        .flatMap(event -> Stream.ofNullable(event.type()))
        .toList();
  }

  /** Returns the names of the fields that handlers can read at the top of some types. */
  public static Stream<String> readFields(EventSchema schema, List<EventSchema.Type> types) {
    return types.stream()
        .flatMap(type -> type.kind() == Kind.CHOICE ? type.parts().stream() : Stream.of(type))
        .filter(type -> type.kind() == Kind.BEAN)
        .flatMap(type -> schema.bean(type).fields().stream())
        .filter(EventSchema.Field::read)
        .map(EventSchema.Field::name)
        .distinct();
  }

  private static boolean is(EventSchema schema, EventSchema.Type type, Class<?> body) {
    return type.kind() == Kind.CHOICE
        ? type.parts().stream().anyMatch(part -> is(schema, part, body))
        : type.kind() == Kind.BEAN && schema.bean(type).javaName().equals(body.getCanonicalName());
  }
}
