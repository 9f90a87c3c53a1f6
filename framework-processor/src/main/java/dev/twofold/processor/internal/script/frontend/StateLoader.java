package dev.twofold.processor.internal.script.frontend;

import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Kind;
import dev.twofold.processor.internal.script.tree.ShapeWalk.Slot;
import dev.twofold.processor.internal.script.tree.StateFacts;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.ScalarKind;
import dev.twofold.processor.internal.shape.Shape;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/** Gives a stored state back what its JSON does not hold: exact numbers, orders, other fields. */
final class StateLoader extends Recoder {
  private final StateFacts facts;

  StateLoader(Lowering lowering, StateFacts facts) {
    super(lowering, "load");
    this.facts = facts;
  }

  @Override
  @Nullable UnaryOperator<Expr> change(Slot slot) {
    Shape shape = slot.shape();
    Type type = Type.of(shape.type());
    Kind kind = facts.kinds().get(slot.name());
    if (shape instanceof Shape.Scalar scalar && scalar.asString()) {
      return value -> Expr.Intrinsic.of(type, "$long(BigInt({0}))", value);
    } else if (shape instanceof Shape.Scalar scalar && scalar.kind() == ScalarKind.FLOAT) {
      return value -> Expr.Intrinsic.of(type, "Math.fround({0})", value);
    } else if (shape instanceof Shape.MapShape map && kind == Kind.SORTED) {
      return value ->
          lowering.readers.sortedMap(value, Type.of(map.key().type()), order(slot, map.key()));
    } else if (shape instanceof Shape.Sequence set
        && set.container().isSet()
        && kind == Kind.SORTED) {
      return value ->
          Expr.Intrinsic.of(type, "$sorted({0}, {1})", value, order(slot, set.element()));
    } else if (shape instanceof Shape.Sequence set
        && set.container().isSet()
        && kind == Kind.LINKED) {
      return value -> Expr.Intrinsic.of(type, "$sorted({0}, $lastAdded)", value);
    }
    return null;
  }

  @Override
  boolean changesFirst() {
    return false;
  }

  @Override
  boolean isKnownToBeOrdered(Slot slot) {
    Kind kind = facts.kinds().get(slot.name());
    return kind == Kind.SORTED || kind == Kind.LINKED;
  }

  @Override
  boolean writesTags() {
    return false;
  }

  @Override
  boolean rebuilds(ObjectShape shape) {
    return hasOtherFields(shape);
  }

  @Override
  Expr build(ObjectShape shape, Expr original, List<Expr.FieldValue> properties) {
    Type type = original.type();
    ExecutableElement creator = shape.construction().creator();
    if (creator == null || shape.isRecord() || !hasOtherFields(shape)) {
      return lowering.constructors.object(type, properties);
    }
    return Expr.Intrinsic.of(
        type,
        "Object.assign({0}, {1})",
        lowering.calls.call(null, creator, List.of(), type),
        new Expr.NewObject(Type.OPAQUE, properties));
  }

  private Expr order(Slot slot, Shape key) {
    Expr comparator = facts.comparators().get(slot.name());
    return comparator != null ? comparator : lowering.readers.naturalOrder(Type.of(key.type()));
  }
}
