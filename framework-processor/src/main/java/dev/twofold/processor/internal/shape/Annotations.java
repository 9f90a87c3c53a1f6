package dev.twofold.processor.internal.shape;

import java.util.List;
import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** Reads annotations by name, since their classes need not be on the processor's path. */
public final class Annotations {
  private Annotations() {}

  /** Returns an annotation's qualified name. */
  public static String name(AnnotationMirror annotation) {
    return ((TypeElement) annotation.getAnnotationType().asElement()).getQualifiedName().toString();
  }

  /** Returns the annotation of this qualified name that is written on an element. */
  public static Optional<AnnotationMirror> find(Element element, String name) {
    for (AnnotationMirror annotation : element.getAnnotationMirrors()) {
      if (name(annotation).equals(name)) {
        return Optional.of(annotation);
      }
    }
    return Optional.empty();
  }

  /** Returns the values that are written for a member: an array's elements, or the one value. */
  public static List<Object> values(AnnotationMirror annotation, String member) {
    for (var entry : annotation.getElementValues().entrySet()) {
      if (entry.getKey().getSimpleName().contentEquals(member)) {
        Object value = entry.getValue().getValue();
        return value instanceof List<?> list
            ? list.stream().map(item -> ((AnnotationValue) item).getValue()).toList()
            : List.of(value);
      }
    }
    return List.of();
  }

  /** Returns whether a value names a constant that does not exist, or not yet. */
  public static boolean isUnresolved(AnnotationMirror annotation) {
    return annotation.getElementValues().keySet().stream()
        .flatMap(member -> values(annotation, member.getSimpleName().toString()).stream())
        .anyMatch(value -> value.equals("<error>"));
  }

  /** Returns a member's values as text; an enum's constant gives its name. */
  public static List<String> texts(AnnotationMirror annotation, String member) {
    return values(annotation, member).stream()
        .map(value -> (value instanceof Element named ? named.getSimpleName() : value).toString())
        .toList();
  }

  /** Returns a member's value as text, unless it is left out or empty. */
  public static Optional<String> text(AnnotationMirror annotation, String member) {
    return texts(annotation, member).stream().filter(text -> !text.isEmpty()).findFirst();
  }
}
