package dev.twofold.processor.internal.script.frontend;

import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Settles a call's types, and passes it to the class that knows its kind of callee. */
final class Calls {
  private final Lowering lowering;

  Calls(Lowering lowering) {
    this.lowering = lowering;
  }

  Expr call(@Nullable Expr receiver, ExecutableElement member, List<Expr> arguments) {
    return call(receiver, member, arguments, Type.OPAQUE);
  }

  /** Calls a member whose type arguments follow from the arguments and the expected result. */
  Expr call(
      @Nullable Expr receiver, ExecutableElement member, List<Expr> arguments, Type expected) {
    return call(resolve(receiver, member, arguments, List.of(), expected));
  }

  /** Calls the nearest method of a receiver's type that has this name and number of parameters. */
  Expr callByName(Expr receiver, String name, Expr... arguments) {
    return call(resolveByName(receiver, name, arguments));
  }

  Invocation resolveByName(Expr receiver, String name, Expr... arguments) {
    List<Type> owners = new ArrayList<>(lowering.declared(receiver.type()).withSupertypes());
    owners.add(lowering.declared(Type.OBJECT));
    ExecutableElement member =
        owners.stream()
            .flatMap(type -> Members.methods(type).stream())
            .filter(it -> Members.is(it, name, arguments.length) && !Members.isStatic(it))
            .filter(it -> !name.equals("equals") || Members.isEquals(it))
            .findFirst()
            .orElseThrow(() -> new Refusal(Message.UNSUPPORTED_CALL, receiver.type() + "." + name));
    return resolve(receiver, member, List.of(arguments), List.of(), Type.OPAQUE);
  }

  /**
   * @param settled the parameters' types after inference, if javac tells them
   */
  Invocation resolve(
      @Nullable Expr receiver,
      ExecutableElement member,
      List<Expr> arguments,
      List<Type> settled,
      Type expected) {
    Type owner =
        receiver == null
            ? null
            : lowering.declared(receiver.type()).as(Members.owner(member).name());
    List<Element> variables = new ArrayList<>(member.getTypeParameters());
    boolean creates = receiver == null && member.getKind() == ElementKind.CONSTRUCTOR;
    if (creates) {
      variables.addAll(Members.declaring(member).getTypeParameters());
    }
    Inference inference =
        new Inference(lowering, owner == null ? Map.of() : owner.bindings(), variables);
    List<TypeMirror> declared = Members.parameterTypes(member);
    TypeMirror result = creates ? Members.declaring(member).asType() : member.getReturnType();
    if (!settled.isEmpty() || creates) {
      inference.match(result, expected);
    }
    for (int i = 0; i < Math.min(settled.size(), declared.size()); i++) {
      inference.match(declared.get(i), settled.get(i));
    }
    boolean spreads = spreads(member, arguments);
    for (int i = 0; i < arguments.size(); i++) {
      TypeMirror parameter = declared.get(Math.min(i, declared.size() - 1));
      boolean isSpread = spreads && i >= declared.size() - 1;
      inference.match(
          isSpread ? ((ArrayType) parameter).getComponentType() : parameter,
          arguments.get(i).type());
    }
    inference.match(result, expected);
    return packed(receiver, member, arguments, inference.bindings());
  }

  Invocation resolveCreation(Type type, ExecutableElement constructor, List<Expr> arguments) {
    return resolve(null, constructor, arguments, List.of(), type);
  }

  Expr call(Invocation call) {
    ExecutableElement member = call.member();
    Type owner = Members.owner(member);
    if (ClassCalls.handles(call)) {
      return new ClassCalls(lowering).call(call);
    } else if (call.isCreation()) {
      return owner.isUser() || owner.isException()
          ? lowering.constructors.create(call)
          : lowering.library.call(call);
    } else if (call.receiver() == null) {
      if (Enums.isImplicit(member)) {
        return lowering.enums.call(call);
      }
      return owner.isUser() ? lowering.methods.callExactly(call) : lowering.library.call(call);
    }
    return callInstance(call, call.self());
  }

  private Expr callInstance(Invocation call, Expr receiver) {
    ExecutableElement member = call.member();
    Type type = receiver.type();
    if (type.equals(Type.OPAQUE)) {
      throw new Type.Unresolved();
    } else if (Members.isEquals(member)) {
      Expr other = call.arguments().get(0);
      if (type.isOptional() || Exprs.isNeverNull(receiver)) {
        return lowering.equality.equal(receiver, other);
      }
      // The argument is evaluated before a null receiver is noticed.
      return Exprs.isRepeatable(other) || Conversions.isEmptyLiteral(other)
          ? lowering.equality.equal(Exprs.nonNull(receiver), other)
          : Exprs.reuse(receiver, other, (a, b) -> lowering.equality.equal(Exprs.nonNull(a), b));
    } else if (Members.is(member, "toString", 0)) {
      return lowering.texts.text(type.isOptional() ? receiver : Exprs.nonNull(receiver));
    } else if (Members.is(member, "hashCode", 0)) {
      return lowering.equality.hash(type.isOptional() ? receiver : Exprs.nonNull(receiver));
    } else if (Members.is(member, "getClass", 0)) {
      return lowering.dispatch.classOf(receiver, call.resultType());
    } else if (type.isArray()) {
      return lowering.library.call(call, "java.util.Arrays");
    } else if (type.isOpen()) {
      return lowering.dispatch.on(
          receiver,
          call.name(),
          call.resultType(),
          call.convertedArguments(lowering.conversions),
          (exact, arguments) -> call(exact, override(exact.type(), member), arguments));
    } else if (type.isEnum() && Members.owner(member).name().startsWith("java.lang.")) {
      return lowering.enums.call(call);
    } else if (type.isUser()) {
      return lowering.methods.call(call);
    } else if (Descriptor.isFunctional(type) && Members.isAbstract(member)) {
      return new Expr.Apply(
          call.resultType(), receiver, call.convertedArguments(lowering.conversions));
    }
    return lowering.library.call(call);
  }

  /** Returns the method that objects of exactly one class run for a member. */
  ExecutableElement override(Type type, ExecutableElement member) {
    TypeElement element = lowering.declared(type).declaration();
    List<ExecutableElement> matching =
        lowering.declared(type).withSupertypes().stream()
            .sorted(Comparator.comparing(owner -> owner.declaration().getKind().isInterface()))
            .flatMap(owner -> Members.methods(owner).stream())
            .filter(it -> it.equals(member) || overrides(it, member, element))
            .toList();
    return matching.stream()
        .filter(it -> matching.stream().noneMatch(other -> overrides(other, it, element)))
        .findFirst()
        .orElse(member);
  }

  private boolean overrides(ExecutableElement method, ExecutableElement other, TypeElement type) {
    return method.getSimpleName().equals(other.getSimpleName())
        && lowering.elements.overrides(method, other, type);
  }

  private Invocation packed(
      @Nullable Expr receiver,
      ExecutableElement member,
      List<Expr> arguments,
      Map<Element, Type> bindings) {
    if (!spreads(member, arguments)) {
      return new Invocation(receiver, member, arguments, bindings);
    }
    int last = member.getParameters().size() - 1;
    Type array = Type.of(member.getParameters().get(last).asType(), bindings);
    // The JDK's Object... methods print or hash each value, which needs its own type.
    boolean keepsTypes =
        !Members.owner(member).isUser()
            && Type.of(member.getParameters().get(last).asType()).equals(Type.arrayOf(Type.OBJECT))
            && member.getTypeParameters().isEmpty();
    List<Expr> rest =
        arguments.subList(last, arguments.size()).stream()
            .map(it -> keepsTypes ? it : lowering.conversions.convert(it, array.argument(0)))
            .toList();
    List<Expr> packed = new ArrayList<>(arguments.subList(0, last));
    packed.add(new Expr.NewArray(array, rest));
    return new Invocation(receiver, member, packed, bindings);
  }

  private static boolean spreads(ExecutableElement member, List<Expr> arguments) {
    int count = member.getParameters().size();
    if (!member.isVarArgs() || arguments.size() != count) {
      return member.isVarArgs();
    }
    Type given = arguments.get(count - 1).type();
    Type component = Type.of(member.getParameters().get(count - 1).asType()).argument(0);
    return !given.equals(Type.NULL)
        && !(given.isArray()
            && given.argument(0).isPrimitive() == component.isPrimitive()
            && (given.argument(0).isArray() || !component.isArray()));
  }
}
