package dev.twofold.processor.internal.script.frontend;

import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Operator;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Lowers {@code equals}, {@code compareTo} and {@code hashCode} by the static types. */
final class Equality {
  private static final List<String> FAMILIES =
      List.of("java.util.List", "java.util.Set", "java.util.Map", "java.util.Map$Entry");

  private final Lowering lowering;

  Equality(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Returns whether {@code ===} is a type's {@code equals}. */
  boolean isIdentity(Type type) {
    if (type.isEnum() || type.isArray() || type.isException()) {
      return true;
    } else if (lowering.isPolymorphic(type) || type.isRecord()) {
      return false;
    } else if (type.isUser()) {
      return lowering.objects.written(new Expr.Literal(type, null), "equals", Expr.Literal.NULL)
          == null;
    }
    return lowering.library.equalsByIdentity(type);
  }

  /** Lowers {@code Objects.equals}. */
  Expr equal(Expr first, Expr second) {
    Expr left = boxed(first);
    Expr right = boxed(second);
    Type a = family(left.type());
    Type b = family(right.type());
    if (a.equals(Type.NULL)
        || b.equals(Type.NULL)
        || a.equals(Type.OPAQUE)
        || b.equals(Type.OPAQUE)) {
      return Exprs.same(left, right);
    } else if (lowering.isPolymorphic(a)
        || lowering.isPolymorphic(b)
        || (a.isUser() && !a.name().equals(b.name()))) {
      return equalAsObjects(left, right);
    } else if (!a.name().equals(b.name())) {
      if (a.is(b.name()) || b.is(a.name())) {
        return equalRelated(left, right);
      }
      return Exprs.reuse(left, right, (x, y) -> Exprs.and(Exprs.isNull(x), Exprs.isNull(y)));
    } else if (!a.equals(b)
        && !Conversions.isEmptyLiteral(left)
        && !Conversions.isEmptyLiteral(right)) {
      return equalRelated(left, right);
    }
    Type type = Conversions.isEmptyLiteral(left) ? b : a;
    return equalAlike(Exprs.retype(type, left), Exprs.retype(type, right));
  }

  /** Lowers the natural order. */
  Expr compare(Expr left, Expr right) {
    return lowering.calls.callByName(boxed(left), "compareTo", boxed(right));
  }

  /** Lowers {@code Objects.hashCode}. */
  Expr hash(Expr value) {
    if (value.type().equals(Type.NULL)) {
      return Expr.Literal.of(0);
    }
    return Exprs.unlessNull(
        boxed(value),
        Expr.Literal.of(0),
        it ->
            lowering.isPolymorphic(it.type())
                ? lowering.dispatch.on(
                    it, "hash", Type.INT, List.of(), (exact, none) -> ownHash(exact))
                : ownHash(it));
  }

  /** Lowers {@code Objects.hash}. */
  Expr hashAll(Expr values) {
    if (!(values instanceof Expr.NewArray array)) {
      throw Refusal.syntax("Objects.hash of an array", "Use Arrays.hashCode.");
    }
    return combine(1, array.elements());
  }

  private Expr combine(int seed, List<Expr> values) {
    Expr hash = Expr.Literal.of(seed);
    for (Expr value : values) {
      hash =
          new Expr.Binary(
              Operator.ADD,
              Folding.binary(Operator.MULTIPLY, hash, Expr.Literal.of(31)),
              hash(value));
    }
    return hash;
  }

  private Expr ownHash(Expr value) {
    Type type = value.type();
    Invocation written = type.isUser() ? lowering.objects.written(value, "hashCode") : null;
    if (written != null) {
      return lowering.methods.callExactly(written);
    } else if (type.isRecord()) {
      return lowering.objects.derive(
          "hashOf" + type.simpleName(),
          Type.INT,
          List.of(value),
          it -> combine(0, lowering.objects.components(it.get(0))));
    } else if (type.isUser() || type.isEnum() || type.isArray()) {
      throw new Refusal(
          Message.IDENTITY_METHOD, "The hash code", type, "Hash a name or another field instead.");
    }
    return lowering.library.call(lowering.calls.resolveByName(value, "hashCode"));
  }

  private Expr equalRelated(Expr left, Expr right) {
    Type a = family(left.type());
    Type b = family(right.type());
    boolean isText = a.is("java.lang.CharSequence") || a.is("java.time.ZoneId");
    if (isText) {
      return Exprs.same(left, right);
    } else if (!a.name().equals(b.name())
        || !lowering.conversions.holdsAlike(a, b)
        || !hasRelatedArguments(a, b)) {
      throw new Refusal(Message.MIXED_TYPES, right.type(), left.type());
    }
    return equalAlike(Exprs.retype(a, left), Exprs.retype(a, right));
  }

  private static boolean hasRelatedArguments(Type a, Type b) {
    return IntStream.range(0, a.arguments().size())
        .allMatch(i ->
            b.argument(i).is(family(a.argument(i)).name())
                && hasRelatedArguments(a.argument(i), b.argument(i)));
  }

  /** Compares values of one type, which is their class. */
  private Expr equalAlike(Expr left, Expr right) {
    Type type = left.type();
    if (isIdentity(type)) {
      return Exprs.same(left, right);
    } else if (type.isOptional()) {
      return lowering.library.call(lowering.calls.resolveByName(left, "equals", right));
    }
    return lowering.objects.derive(
        "equal" + Names.capitalised(type),
        Type.BOOLEAN,
        List.of(left, right),
        both -> {
          Expr a = both.get(0);
          Expr b = both.get(1);
          Expr eitherNull = Exprs.or(Exprs.isNull(a), Exprs.isNull(b));
          return Exprs.choose(
              eitherNull, Exprs.and(Exprs.isNull(a), Exprs.isNull(b)), ownEquals(a, b));
        });
  }

  private Expr ownEquals(Expr left, Expr right) {
    if (!left.type().isUser()) {
      return lowering.library.call(lowering.calls.resolveByName(left, "equals", right));
    }
    Invocation written = lowering.objects.written(left, "equals", right);
    if (written != null) {
      return lowering.methods.callExactly(written);
    }
    List<Expr> ours = lowering.objects.components(left);
    List<Expr> theirs = lowering.objects.components(right);
    Expr all = Expr.Literal.TRUE;
    for (int i = 0; i < ours.size(); i++) {
      all = Exprs.and(all, equal(ours.get(i), theirs.get(i)));
    }
    return all;
  }

  /** Compares where the class of either side is only known at run time. */
  private Expr equalAsObjects(Expr left, Expr right) {
    boolean sharesType = right.type().isUser() && right.type().is(left.type().name());
    Type common = sharesType || left.type().isOpen() ? left.type() : lowering.declared(Type.OBJECT);
    Type other = sharesType ? common : lowering.declared(Type.OBJECT);
    return Exprs.reuse(
        left,
        lowering.conversions.convert(right, other),
        (a, b) ->
            Exprs.choose(
                Exprs.isNull(a),
                Exprs.isNull(b),
                lowering.isPolymorphic(a.type())
                    ? lowering.dispatch.on(
                        a,
                        "equal",
                        Type.BOOLEAN,
                        List.of(b),
                        (exact, rest) -> equalExact(exact, rest.get(0)))
                    : equalExact(a, b)));
  }

  private Expr equalExact(Expr exact, Expr other) {
    Type type = family(exact.type());
    Invocation written =
        type.isUser() && !type.isEnum() ? lowering.objects.written(exact, "equals", other) : null;
    if (written != null) {
      return lowering.methods.callExactly(written);
    }
    return Exprs.and(
        lowering.conversions.test(other, type),
        equalAlike(Exprs.retype(type, exact), lowering.conversions.narrow(other, type)));
  }

  private Expr boxed(Expr value) {
    return Exprs.retype(lowering.declared(value.type()), value);
  }

  /** An ArrayList equals a LinkedList, so collections are compared as their interface. */
  private static Type family(Type type) {
    return type.isUser()
        ? type
        : FAMILIES.stream().map(type::as).filter(Objects::nonNull).findFirst().orElse(type);
  }
}
