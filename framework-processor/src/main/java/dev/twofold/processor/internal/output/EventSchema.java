package dev.twofold.processor.internal.output;

import dev.twofold.processor.internal.shape.ScalarKind;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a projection expects of its events. It is stored as JSON, for the tools that generate events
 * and that check real ones.
 *
 * @param beans the records and classes, under the names by which types refer to them
 * @param literals the strings in the projection's code
 */
public record EventSchema(List<Event> events, Map<String, Bean> beans, List<String> literals) {
  /** Returns where a projection's schema is on the class path. */
  public static String resource(String projection) {
    return Outputs.FOLDER + projection + ".events.json";
  }

  /** Returns the record or class that a type of the kind {@link Kind#BEAN} refers to. */
  public Bean bean(Type type) {
    return Objects.requireNonNull(beans.get(type.name()));
  }

  /**
   * An event type, with all that its body and metadata are decoded as. The handler's view is first.
   *
   * @param type null for every type that has no handler of its own
   */
  public record Event(@Nullable String type, List<Type> bodies, List<Type> metadata) {}

  /** A record or a class, with its canonical name. */
  public record Bean(String javaName, List<Field> fields) {}

  /**
   * A member of a bean.
   *
   * @param names its name in JSON, then the others that it is looked up by
   * @param read false if no handler can read it
   * @param optional whether its declaration allows for a missing value
   */
  public record Field(List<String> names, boolean read, boolean optional, Type type) {
    /** Returns its name in JSON. */
    public String name() {
      return names.getFirst();
    }
  }

  /** How a value looks in JSON. Each kind says what the other components mean. */
  public record Type(Kind kind, String name, List<String> labels, List<Type> parts) {}

  /** The kinds of value. */
  public enum Kind {
    /** The name is a {@link ScalarKind}'s. */
    SCALAR,
    /** One of the labels. */
    ENUM,
    /** An array of the only part. */
    LIST,
    /** An object whose keys are the first part, and whose values are the second. */
    MAP,
    /** Any value. */
    JSON,
    /** The name is a key of {@link #beans}. */
    BEAN,
    /** One of the parts, whose label is the value of the property that has the name. */
    CHOICE
  }
}
