package dev.twofold.processor.internal.script.frontend;

import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.List;

/** Spells out Java's conversions: widening, narrowing, boxing and casts. */
final class Conversions {
  private final Lowering lowering;

  Conversions(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Converts as an assignment or a cast does. */
  Expr convert(Expr value, Type target) {
    Type source = value.type();
    if (source.equals(target) || target.equals(Type.VOID) || target.equals(Type.OPAQUE)) {
      return value;
    } else if (source.equals(Type.NULL) && target.isOptional()) {
      throw Refusal.syntax("a null Optional", "Write Optional.empty().");
    } else if (source.equals(Type.NULL) && target.isPrimitive()) {
      return Exprs.retype(target, Exprs.nonNull(value));
    } else if (source.equals(Type.NULL) || source.equals(Type.OPAQUE) || source.equals(Type.VOID)) {
      return Exprs.retype(target, value);
    } else if (target.isPrimitive()) {
      return toPrimitive(value, target);
    } else if (source.isPrimitive()) {
      return target.isBox()
          ? Exprs.retype(target, toPrimitive(value, target.unboxed()))
          : convert(Exprs.retype(lowering.declared(source), value), target);
    }
    boolean isUpcast =
        target.isOpen() && (source.isOpen() || lowering.declared(source).is(target.name()));
    return isUpcast || lowering.declared(source).is(target.name())
        ? widen(value, target)
        : cast(value, target);
  }

  /** Returns the test of {@code instanceof}. */
  Expr test(Expr value, Type type) {
    Type source = lowering.declared(value.type());
    if (source.is(type.name())) {
      return new Expr.Not(Exprs.isNull(value));
    } else if (!source.isOpen() && !source.isUser() && !source.isException()) {
      throw Refusal.syntax(
          "a test or a cast from " + source + " to " + type,
          "Declare the variable as " + type + ".");
    }
    return new Expr.InstanceOf(value, type);
  }

  /** Converts a value that has passed {@link #test}. */
  Expr narrow(Expr value, Type type) {
    Type source = value.type();
    if (source.isPrimitive() || lowering.declared(source).is(type.name())) {
      return convert(value, type);
    } else if (!isWrapped(type, source)) {
      return Exprs.retype(type, value);
    } else if (type.arguments().isEmpty()) {
      return new Expr.Unwrap(type, value);
    }
    // The cast cannot check the type arguments, and they decide how the elements are held.
    return lowering.dispatch.on(
        value,
        "as" + type.simpleName().replace("[]", "Array"),
        type,
        List.of(),
        (exact, none) -> convert(exact.type().is(type.name()) ? exact : Expr.Literal.NULL, type));
  }

  private Expr toPrimitive(Expr value, Type target) {
    Type source = value.type();
    if (source.equals(target)) {
      return value;
    } else if (!source.isPrimitive()) {
      Expr box = source.isBox() ? value : convert(value, lowering.declared(target));
      return toPrimitive(Exprs.retype(box.type().unboxed(), Exprs.nonNull(box)), target);
    } else if (value instanceof Expr.Literal literal && literal.value() != null) {
      return Folding.convert(target, literal.value());
    }
    return new Expr.Convert(target, value);
  }

  private Expr widen(Expr value, Type target) {
    Type source = lowering.declared(value.type());
    if (isWrapped(source, target)) {
      if (source.isOptional()) {
        throw new Refusal(Message.MIXED_TYPES, source, target);
      }
      lowering.program.wrapped().add(source);
      return new Expr.Wrap(target, value);
    } else if (target.isOpen()) {
      lowering.program.opened().add(source);
    } else if (!target.isUser() && Descriptor.isFunctional(target)) {
      return adapt(value, target);
    } else if (source.isUser() && !target.isUser() && !target.isException()) {
      throw Refusal.syntax(source + " used as " + target, "Use the collection or value inside it.");
    } else if (!isEmptyLiteral(value) && !holdsAlike(source, target)) {
      throw new Refusal(Message.MIXED_TYPES, source, target);
    }
    return Exprs.retype(target, value);
  }

  private Expr cast(Expr value, Type target) {
    Expr failure =
        Exprs.fail(
            target, "java.lang.ClassCastException", "The value is not a " + target.simpleName());
    return Exprs.unlessNull(
        value,
        new Expr.Literal(target, null),
        it -> new Expr.Conditional(target, test(it, target), narrow(it, target), failure));
  }

  /** Makes a plain function of an object or of a function over other types. */
  private Expr adapt(Expr value, Type target) {
    Type source = value.type();
    if (!source.isUser() && holdsAlike(source, target)) {
      return Exprs.retype(target, value);
    }
    Descriptor wanted = Descriptor.of(target);
    return Lambdas.capturing(
        target,
        value,
        function ->
            Exprs.lambda(
                wanted.parameters(),
                arguments ->
                    convert(
                        lowering.calls.call(function, wanted.method(), arguments),
                        wanted.result())));
  }

  /** Returns whether a value of an exact type is wrapped when it is seen as a wider one. */
  static boolean isWrapped(Type exact, Type wider) {
    if (exact.isEnum()) {
      return !wider.isEnum();
    }
    return wider.isOpen()
        && !exact.isOpen()
        && !exact.isUser()
        && !exact.isException()
        && !exact.name().equals("java.lang.CharSequence")
        && !exact.equals(Type.STRING);
  }

  /** Returns whether two types of container, or of function, hold their contents the same way. */
  boolean holdsAlike(Type source, Type target) {
    Type seen = source.as(target.name());
    if (seen == null
        || target.name().equals("java.lang.Class")
        || target.is("java.util.stream.Collector")) {
      return true;
    }
    for (int i = 0; i < target.arguments().size(); i++) {
      Type from = seen.argument(i);
      Type to = target.argument(i);
      if (from.isOpen() != to.isOpen() || from.isEnum() != to.isEnum()) {
        Type exact = from.isOpen() || to.isEnum() ? to : from;
        if (isWrapped(exact, exact.equals(to) ? from : to)) {
          return false;
        }
        lowering.program.opened().add(exact);
      } else if (!holdsAlike(from, to)) {
        return false;
      }
    }
    return true;
  }

  static boolean isEmptyLiteral(Expr value) {
    return Exprs.bare(value) instanceof Expr.Call call
        && call.operands().stream().allMatch(Expr.Derived.class::isInstance);
  }
}
