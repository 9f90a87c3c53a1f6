package dev.twofold.processor.internal.shape;

import java.util.List;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;

/** How the values of a Java type look in JSON. Any value but a primitive may also be null. */
public sealed interface Shape
    permits Shape.Scalar,
        Shape.EnumShape,
        Shape.OptionalShape,
        Shape.Sequence,
        Shape.MapShape,
        Shape.JsonShape,
        Shape.Dynamic,
        Shape.Polymorphic,
        ObjectShape {

  /** Returns the type, with its type variables substituted. */
  TypeMirror type();

  /**
   * A number, a string or a boolean.
   *
   * @param asString whether a {@code long} is written as a string
   */
  record Scalar(TypeMirror type, ScalarKind kind, boolean asString) implements Shape {
    /** Returns whether the type is primitive, so that null reads as zero. */
    public boolean isPrimitive() {
      return type.getKind().isPrimitive();
    }
  }

  /** An enum, with its constants in order of declaration. */
  record EnumShape(DeclaredType type, List<Constant> constants) implements Shape {}

  /**
   * An enum's constant.
   *
   * @param aliases further names that are read, where they are not another constant's JSON name
   */
  record Constant(String name, String jsonName, List<String> aliases) {}

  /** An {@code Optional}: its value, or null. A missing or null value reads as empty. */
  record OptionalShape(DeclaredType type, Shape value) implements Shape {}

  /** A list, a set, a deque or an array, as a JSON array. */
  record Sequence(TypeMirror type, Container container, Shape element) implements Shape {}

  /**
   * A map, as a JSON object.
   *
   * @param key a scalar, an enum, or a record of such keys
   */
  record MapShape(DeclaredType type, Container container, Shape key, Shape value)
      implements Shape {}

  /** Any JSON value. A missing or null one reads as a {@code Json} whose {@code isNull} holds. */
  record JsonShape(DeclaredType type) implements Shape {}

  /** In output only: a type such as {@code Object}, which is written as its value's class is. */
  record Dynamic(TypeMirror type) implements Shape {}

  /**
   * One of several classes, told apart by a tag in the object.
   *
   * @param tagProperty the tag's JSON name, which is looked up exactly. Without {@code
   *     JsonTypeInfo} it is {@link #OWN_TAG}, which output leaves out. A subtype's property of this
   *     name is read from the tag, and written in its place.
   */
  record Polymorphic(DeclaredType type, String tagProperty, List<Subtype> subtypes)
      implements Shape {
    /** The tag of types that do not name their own. */
    public static final String OWN_TAG = "$twofold";

    /** Returns whether a field is stored as the tag, and so may come back with another value. */
    public boolean hasTagField() {
      return subtypes.stream()
          .flatMap(subtype -> subtype.shape().properties().stream())
          .anyMatch(property -> property.jsonName().equals(tagProperty));
    }
  }

  /**
   * A concrete class of a polymorphic type.
   *
   * @param tags the tags that are read; the first is written
   */
  record Subtype(List<String> tags, ObjectShape shape) {}
}
