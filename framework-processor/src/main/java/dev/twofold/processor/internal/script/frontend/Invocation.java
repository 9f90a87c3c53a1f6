package dev.twofold.processor.internal.script.frontend;

import static java.util.Objects.requireNonNull;

import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * A call whose types are settled, and whose variable arguments are packed.
 *
 * @param receiver null for a static method and for a constructor
 * @param arguments as written; they are converted by whoever knows what the callee needs
 * @param bindings of the type variables of the member and of its class
 */
record Invocation(
    @Nullable Expr receiver,
    ExecutableElement member,
    List<Expr> arguments,
    Map<Element, Type> bindings) {

  Type parameterType(int index) {
    TypeMirror declared = member.getParameters().get(index).asType();
    Type given = arguments.get(index).type();
    Type type = Inference.refine(declared, Type.of(declared, bindings), given);
    // Adding means something else for a set, so a method is lowered once for each of the two.
    return Stream.of("java.util.List", "java.util.Set")
        .filter(kind -> type.name().equals("java.util.Collection"))
        .map(given::as)
        .filter(kind -> kind != null && kind.arguments().equals(type.arguments()))
        .findFirst()
        .orElse(type);
  }

  Type resultType() {
    return Type.of(
        isCreation() ? Members.declaring(member).asType() : member.getReturnType(), bindings);
  }

  boolean isCreation() {
    return member.getKind() == ElementKind.CONSTRUCTOR;
  }

  Expr self() {
    return requireNonNull(receiver);
  }

  String name() {
    return Members.name(member);
  }

  List<Expr> convertedArguments(Conversions conversions) {
    return IntStream.range(0, arguments.size())
        .mapToObj(i -> conversions.convert(arguments.get(i), parameterType(i)))
        .toList();
  }

  /** Returns the type variable of this name, of the member or else of its class. */
  Type variable(String name) {
    TypeElement owner = Members.declaring(member);
    return Stream.concat(member.getTypeParameters().stream(), owner.getTypeParameters().stream())
        .filter(variable -> variable.getSimpleName().contentEquals(name))
        .map(variable -> Type.of(variable.asType(), bindings))
        .findFirst()
        .orElseGet(() -> elementOfReceiver(name));
  }

  /** A method that is declared high up, or on a primitive stream, lacks the usual variable. */
  private Type elementOfReceiver(String name) {
    boolean takesItems = !arguments.isEmpty() && arguments.get(0).type().isContainer();
    Type type =
        receiver != null ? receiver.type() : takesItems ? arguments.get(0).type() : resultType();
    Type stream = type.as("java.util.stream.BaseStream");
    return (stream == null ? type : stream).argument(name.equals("V") ? 1 : 0);
  }
}
