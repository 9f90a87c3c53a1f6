package dev.twofold.processor.internal.jvm;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.twofold.processor.internal.shape.Members;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Property;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Writes uses of the user's fields, methods and constructors. They are direct where Java allows
 * that; otherwise they go through a constant handle, which the JIT compiler makes as fast.
 */
final class MemberAccess {
  private final Scope scope;

  MemberAccess(Scope scope) {
    this.scope = scope;
  }

  CodeBlock get(ObjectShape owner, Property property, String target) {
    VariableElement field = Objects.requireNonNull(property.field());
    TypeMirror type = scope.types.asMemberOf(owner.type(), field);
    // A record's accessor is not called, since the user's may give something other than the field.
    if (isDirect(owner, field, type)) {
      return CodeBlock.of("$L.$L", target, field.getSimpleName());
    }
    return CodeBlock.of("($T) $L.get($L)", scope.name(type), variable(field), target);
  }

  private String variable(VariableElement field) {
    return scope.constant(
        List.of("variable", field),
        Scope.capitalise(field.getSimpleName()) + "Field",
        ClassName.get(VarHandle.class),
        () -> handle("variable", field));
  }

  CodeBlock set(ObjectShape owner, Property property, String target, CodeBlock value) {
    if (property.setter() != null) {
      return call(owner.type(), property.setter(), CodeBlock.of("$L", target), List.of(value));
    }
    VariableElement field = Objects.requireNonNull(property.field());
    TypeMirror type = scope.types.asMemberOf(owner.type(), field);
    if (!field.getModifiers().contains(Modifier.FINAL)) {
      return isDirect(owner, field, type)
          ? CodeBlock.of("$L.$L = $L", target, field.getSimpleName(), value)
          : CodeBlock.of("$L.set($L, $L)", variable(field), target, value);
    }
    TypeMirror none = scope.types.getNoType(TypeKind.VOID);
    List<TypeMirror> declared = List.of(owner.type(), field.asType());
    String method =
        bridge(owner.type(), field, "set", declared, none, none, () -> handle("setter", field));
    return CodeBlock.of("$L($L, $L)", method, target, value);
  }

  /**
   * Returns a call whose arguments have exactly the parameters' types.
   *
   * @param target the receiver, which a constructor or a static method does not use
   */
  CodeBlock call(
      DeclaredType owner, ExecutableElement method, CodeBlock target, List<CodeBlock> arguments) {
    boolean isConstructor = method.getKind() == ElementKind.CONSTRUCTOR;
    boolean hasTarget = !isConstructor && !Members.isStatic(method);
    if (isDirect(owner, method)) {
      CodeBlock list = CodeBlock.join(arguments, ", ");
      if (isConstructor) {
        return CodeBlock.of("new $T($L)", owner, list);
      }
      CodeBlock receiver =
          hasTarget ? target : CodeBlock.of("$T", ClassName.get(Members.enclosingType(method)));
      return CodeBlock.of("$L.$L($L)", receiver, method.getSimpleName(), list);
    }
    List<TypeMirror> declared = new ArrayList<>();
    List<CodeBlock> passed = new ArrayList<>(arguments);
    method.getParameters().forEach(parameter -> declared.add(parameter.asType()));
    if (hasTarget) {
      declared.add(0, owner);
      passed.add(0, target);
    }
    TypeMirror result = isConstructor ? owner : signature(owner, method).getReturnType();
    String bridge =
        bridge(
            owner,
            method,
            isConstructor ? "new" : "call",
            declared,
            result,
            isConstructor ? owner : method.getReturnType(),
            () -> handle(isConstructor ? "constructor" : "method", method));
    return CodeBlock.of("$L($L)", bridge, CodeBlock.join(passed, ", "));
  }

  /** Returns an expression that builds an object, of the type that generated code holds it as. */
  CodeBlock create(
      ObjectShape shape, @Nullable ExecutableElement creator, List<CodeBlock> arguments) {
    TypeName type = scope.name(shape.type());
    if (creator != null) {
      CodeBlock call = call(shape.type(), creator, CodeBlock.of(""), arguments);
      return creator.getKind() == ElementKind.CONSTRUCTOR
              || scope.types.isSameType(creator.getReturnType(), shape.type())
          ? call
          : CodeBlock.of("($T) ($T) $L", type, Object.class, call);
    }
    String allocator =
        scope.constant(
            List.of("allocator", shape),
            scope.simpleName(shape.type()) + "Allocator",
            ParameterizedTypeName.get(Supplier.class, Object.class),
            () -> CodeBlock.of("$T.allocator($L)", Library.ACCESS, scope.classOf(shape.type())));
    return CodeBlock.of("($T) $L.get()", type, allocator);
  }

  private boolean isDirect(ObjectShape owner, VariableElement field, TypeMirror type) {
    // An inherited field may be hidden by another of its name.
    return Members.enclosingType(field).equals(owner.element())
        && scope.isVisible(field)
        && scope.canName(owner.type())
        && scope.canName(type);
  }

  private boolean isDirect(DeclaredType owner, ExecutableElement method) {
    ExecutableType signature = signature(owner, method);
    return scope.isVisible(method)
        && scope.canName(owner)
        && (method.getModifiers().contains(Modifier.PUBLIC)
            || Members.enclosingType(method).equals(owner.asElement()))
        && method.getThrownTypes().isEmpty()
        && scope.canName(signature.getReturnType())
        && signature.getParameterTypes().stream().allMatch(scope::canName);
  }

  ExecutableType signature(DeclaredType owner, ExecutableElement method) {
    return (ExecutableType)
        (Members.isStatic(method) ? method.asType() : scope.types.asMemberOf(owner, method));
  }

  /**
   * Declares a method that invokes a handle.
   *
   * @param parameters as they are declared, which is what the handle has
   * @param result the type that callers get
   */
  private String bridge(
      DeclaredType owner,
      Element member,
      String verb,
      List<TypeMirror> parameters,
      TypeMirror result,
      TypeMirror declaredResult,
      Supplier<CodeBlock> lookup) {
    String subject =
        member.getKind() == ElementKind.CONSTRUCTOR
            ? scope.simpleName(owner)
            : Scope.capitalise(member.getSimpleName());
    return scope.method(
        List.of(verb, member, owner.toString()),
        verb + subject,
        method -> {
          String handle =
              scope.constant(
                  List.of(verb, member),
                  Scope.capitalise(verb) + subject,
                  ClassName.get(MethodHandle.class),
                  lookup);
          List<String> names = new ArrayList<>();
          for (TypeMirror parameter : parameters) {
            names.add("arg" + names.size());
            method.addParameter(erased(parameter), names.get(names.size() - 1));
          }
          CodeBlock call = CodeBlock.of("$L.invokeExact($L)", handle, String.join(", ", names));
          TypeName returned = scope.name(result);
          method.returns(returned).beginControlFlow("try");
          if (result.getKind() == TypeKind.VOID) {
            method.addStatement(call);
          } else if (returned.equals(erased(declaredResult))) {
            method.addStatement("return ($T) $L", returned, call);
          } else {
            method.addStatement("return ($T) ($T) $L", returned, Object.class, call);
          }
          method
              .nextControlFlow("catch ($T e)", Throwable.class)
              .addStatement("throw $T.rethrow(e)", Library.ACCESS)
              .endControlFlow();
        });
  }

  private CodeBlock handle(String kind, Element member) {
    List<CodeBlock> arguments =
        new ArrayList<>(List.of(scope.classOf(Members.enclosingType(member).asType())));
    if (member.getKind() != ElementKind.CONSTRUCTOR) {
      arguments.add(CodeBlock.of("$S", member.getSimpleName()));
    }
    if (member instanceof ExecutableElement method) {
      method.getParameters().forEach(parameter -> arguments.add(scope.classOf(parameter.asType())));
    }
    return CodeBlock.of("$T.$L($L)", Library.ACCESS, kind, CodeBlock.join(arguments, ", "));
  }

  private static TypeName erased(TypeMirror type) {
    return type.getKind().isPrimitive() ? TypeName.get(type) : ClassName.OBJECT;
  }
}
