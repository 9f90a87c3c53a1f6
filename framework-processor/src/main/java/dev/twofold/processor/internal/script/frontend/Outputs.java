package dev.twofold.processor.internal.script.frontend;

import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.ShapeWalk.Slot;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Shape;
import dev.twofold.processor.internal.shape.Usage;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns emitted bodies, their metadata and results into JSON. */
final class Outputs extends Recoder {
  Outputs(Lowering lowering) {
    super(lowering, "write");
  }

  Expr publish(Expr value) {
    return value.type().equals(Type.NULL) || value.type().equals(Type.OPAQUE)
        ? value
        : write(new Expr.Published(value));
  }

  @Override
  @Nullable UnaryOperator<Expr> change(Slot slot) {
    if (slot.shape() instanceof Shape.Scalar scalar) {
      return writeScalar(slot, scalar);
    } else if (slot.shape() instanceof Shape.JsonShape) {
      return value -> Expr.Intrinsic.of(Type.OPAQUE, "$plainJson({0}, false)", value);
    }
    return slot.shape() instanceof Shape.Dynamic ? this::writeByClass : null;
  }

  @Override
  boolean rebuilds(ObjectShape shape) {
    return hasOtherFields(shape);
  }

  @Override
  Expr build(ObjectShape shape, Expr original, List<Expr.FieldValue> properties) {
    return new Expr.NewObject(Type.OPAQUE, properties);
  }

  private Expr write(Expr value) {
    Shape shape = lowering.shape(value.type(), Usage.OUTPUT);
    lowering.readers.readWhole(shape);
    return recode(new Slot("", shape, null), value);
  }

  private Expr writeByClass(Expr value) {
    if (!lowering.isPolymorphic(value.type())) {
      throw Refusal.syntax(
          "writing " + value.type() + " as JSON", "Use a record, a List, a Set or a Map.");
    }
    return lowering.dispatch.on(
        value, "write", Type.OPAQUE, List.of(), (exact, none) -> write(exact));
  }
}
