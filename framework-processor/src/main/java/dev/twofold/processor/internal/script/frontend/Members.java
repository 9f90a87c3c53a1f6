package dev.twofold.processor.internal.script.frontend;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.twofold.processor.internal.script.tree.Type;
import java.util.Comparator;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Questions about declarations. */
final class Members {
  private Members() {}

  static boolean isStatic(Element member) {
    return member.getModifiers().contains(Modifier.STATIC);
  }

  static boolean isAbstract(Element member) {
    return member.getModifiers().contains(Modifier.ABSTRACT);
  }

  static TypeElement declaring(Element member) {
    return (TypeElement) requireNonNull(member.getEnclosingElement());
  }

  static Type owner(Element member) {
    return Type.of(declaring(member).asType());
  }

  static List<ExecutableElement> methods(Type type) {
    TypeElement element = type.element();
    return element == null ? List.of() : ElementFilter.methodsIn(element.getEnclosedElements());
  }

  /** Returns the instance fields that a class itself declares; a record's in component order. */
  static List<VariableElement> fields(Type type) {
    List<String> order =
        type.declaration().getRecordComponents().stream().map(Members::name).toList();
    return ElementFilter.fieldsIn(type.declaration().getEnclosedElements()).stream()
        .filter(field -> !isStatic(field))
        .sorted(Comparator.comparingInt(field -> order.indexOf(name(field))))
        .toList();
  }

  static String name(Element member) {
    return member.getSimpleName().toString();
  }

  static boolean is(ExecutableElement method, String name, int parameters) {
    return method.getSimpleName().contentEquals(name)
        && method.getParameters().size() == parameters;
  }

  static boolean isEquals(ExecutableElement method) {
    return is(method, "equals", 1)
        && method.getParameters().get(0).asType().toString().endsWith("java.lang.Object");
  }

  static List<TypeMirror> parameterTypes(ExecutableElement method) {
    return method.getParameters().stream().map(VariableElement::asType).toList();
  }

  /** Returns a member as messages name it. */
  static String describe(Element member) {
    String owner = name(declaring(member));
    if (!(member instanceof ExecutableElement method)) {
      return owner + "." + name(member);
    }
    boolean isConstructor = member.getKind() == ElementKind.CONSTRUCTOR;
    return parameterTypes(method).stream()
        .map(type -> Type.of(type).simpleName())
        .collect(
            joining(
                ", ", (isConstructor ? "new " + owner : owner + "." + name(member)) + "(", ")"));
  }
}
