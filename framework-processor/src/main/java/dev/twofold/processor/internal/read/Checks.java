package dev.twofold.processor.internal.read;

import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.diagnostic.Place;
import dev.twofold.processor.internal.diagnostic.Problem;
import dev.twofold.processor.internal.shape.Members;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Shape;
import dev.twofold.processor.internal.shape.Shapes;
import dev.twofold.processor.internal.shape.UnsupportedShape;
import dev.twofold.processor.internal.shape.Usage;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Gathers the problems of one projection, so that a compile reports them all. */
final class Checks {
  final Types types;
  final Elements elements;
  final Shapes shapes;
  private final TypeElement projection;
  private final Set<Problem> problems = new LinkedHashSet<>();

  Checks(ProcessingEnvironment environment, Shapes shapes, TypeElement projection) {
    this.types = environment.getTypeUtils();
    this.elements = environment.getElementUtils();
    this.shapes = shapes;
    this.projection = projection;
  }

  void report(Element element, Message message, Object... arguments) {
    problems.add(Problem.at(place(element), message, arguments));
  }

  List<Problem> problems() {
    return List.copyOf(problems);
  }

  @Nullable Shape shape(TypeMirror type, Usage usage, Element use) {
    try {
      return shapes.of(type, usage);
    } catch (UnsupportedShape e) {
      problems.addAll(e.problems(new Place.AtElement(place(use))));
      return null;
    }
  }

  @Nullable ObjectShape state(DeclaredType type, Element use) {
    try {
      return shapes.exactly(type, Usage.STATE);
    } catch (UnsupportedShape e) {
      problems.addAll(e.problems(new Place.AtElement(place(use))));
      return null;
    }
  }

  /**
   * Returns a method's signature, with the type variables of the projection's parents filled in.
   */
  ExecutableType signature(ExecutableElement method) {
    return Members.isStatic(method)
        ? (ExecutableType) method.asType()
        : (ExecutableType) types.asMemberOf((DeclaredType) projection.asType(), method);
  }

  /** A member that is inherited from a compiled class has no line to show. */
  private Element place(Element element) {
    return shapes.isInSource(element) ? element : projection;
  }

  static boolean is(TypeMirror type, String name) {
    return type.getKind() == TypeKind.DECLARED
        && ((TypeElement) ((DeclaredType) type).asElement()).getQualifiedName().contentEquals(name);
  }

  static String simpleName(TypeMirror type) {
    return type.getKind() == TypeKind.DECLARED
        ? ((DeclaredType) type).asElement().getSimpleName().toString()
        : type.toString();
  }

  /** Returns a method as a message names it, such as {@code on(ItemAdded)}. */
  static String describe(ExecutableElement method) {
    return method.getParameters().stream()
        .map(parameter -> simpleName(parameter.asType()))
        .collect(Collectors.joining(", ", method.getSimpleName() + "(", ")"));
  }
}
