package dev.twofold.processor.internal.script.frontend;

import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.ShapeWalk;
import dev.twofold.processor.internal.script.tree.ShapeWalk.Slot;
import dev.twofold.processor.internal.script.tree.StateFacts;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.ScalarKind;
import dev.twofold.processor.internal.shape.Shape;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns a state into its JSON after an event, and checks what JSON would silently change. */
final class StateSaver extends Recoder {
  private final StateFacts facts;

  StateSaver(Lowering lowering, StateFacts facts) {
    super(lowering, "save");
    this.facts = facts;
  }

  @Override
  Expr recode(Slot slot, Expr value) {
    Expr json = super.recode(slot, value);
    boolean isRoot = slot.property() == null;
    return isRoot && hasNoFixedDepth(slot.shape())
        ? Expr.Intrinsic.of(value.type(), "$shallow({0}, 1)", json)
        : json;
  }

  private static boolean hasNoFixedDepth(Shape state) {
    return ShapeWalk.below(state).stream()
        .anyMatch(shape ->
            shape instanceof Shape.JsonShape
                || (shape instanceof ObjectShape object
                    && object.properties().stream()
                        .anyMatch(it -> ShapeWalk.below(it.shape()).contains(object))));
  }

  @Override
  @Nullable UnaryOperator<Expr> change(Slot slot) {
    Shape shape = slot.shape();
    if (shape instanceof Shape.Scalar scalar) {
      boolean isPlain = scalar.kind() == ScalarKind.BIG_DECIMAL && !facts.hasNegativeScales();
      return isPlain ? null : writeScalar(slot, scalar);
    } else if (shape instanceof Shape.JsonShape) {
      return value -> Expr.Intrinsic.of(Type.OPAQUE, "$plainJson({0}, true)", value);
    } else if (facts.exclusiveSlots().contains(slot.name())
        && !(shape instanceof Shape.OptionalShape)) {
      return value -> Expr.Intrinsic.of(value.type(), "$once({0}, {1})", value, place(slot));
    }
    return null;
  }

  @Override
  boolean rebuilds(ObjectShape shape) {
    return hasOtherFields(shape);
  }

  @Override
  Expr build(ObjectShape shape, Expr original, List<Expr.FieldValue> properties) {
    return new Expr.NewObject(original.type(), properties);
  }
}
