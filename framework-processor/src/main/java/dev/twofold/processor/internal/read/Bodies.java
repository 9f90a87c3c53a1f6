package dev.twofold.processor.internal.read;

import dev.twofold.annotations.Json;
import dev.twofold.processor.internal.shape.Members;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Questions about the type of a body parameter. */
final class Bodies {
  private Bodies() {}

  /** Returns whether a type, such as {@code Json} or a map, takes the body of any event. */
  static boolean isUntyped(Checks checks, TypeMirror type) {
    return Checks.is(type, Json.class.getName())
        || (checks.types.asElement(type) instanceof TypeElement element
            && element.getQualifiedName().toString().matches("java\\.util\\.\\w*Map"));
  }

  /** Returns whether only the event's type can tell which class a body has. */
  static boolean needsClass(Checks checks, TypeMirror type) {
    return checks.types.asElement(type) instanceof TypeElement element
        && Members.isAbstract(element)
        && !isUntyped(checks, type)
        && !checks.shapes.isTagged(element);
  }

  /** Returns the event classes that a type stands for: itself, or those that it permits. */
  static List<? extends TypeMirror> classes(Checks checks, TypeMirror type) {
    List<DeclaredType> permitted =
        needsClass(checks, type) ? checks.shapes.permittedClasses((DeclaredType) type) : List.of();
    return permitted.isEmpty() ? List.of(type) : permitted;
  }

  /** Returns the class, of those that a type stands for, that is named after an event type. */
  static Optional<TypeMirror> named(Checks checks, TypeMirror type, @Nullable String eventType) {
    return classes(checks, type).stream()
        .filter(candidate ->
            !isUntyped(checks, candidate) && Checks.simpleName(candidate).equals(eventType))
        .map(TypeMirror.class::cast)
        .findFirst();
  }
}
