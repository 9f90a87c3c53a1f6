package dev.twofold.processor.internal.script.frontend;

import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.ShapeWalk.Slot;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Property;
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

  /** Gives metadata as the engine takes it: checked, without null members, and null if empty. */
  Expr metadata(Expr value, boolean isOfLink) {
    List<String> names = plainTextNames(value);
    return Exprs.unlessNull(
        publish(value),
        Expr.Literal.NULL,
        it -> {
          Expr checked = Expr.Intrinsic.of(Type.OPAQUE, "$metadata({0}, " + isOfLink + ")", it);
          if (names.isEmpty()) {
            return checked;
          }
          List<Expr> members =
              names.stream()
                  .<Expr>map(name -> Expr.Intrinsic.of(Type.STRING, "{0}." + name, it))
                  .toList();
          Expr present = value.type().isRecord() ? withoutNulls(it, names, members) : it;
          return isOfLink
              ? Exprs.choose(
                  Expr.Intrinsic.of(Type.BOOLEAN, "$unescaped.test({0})", new Expr.Concat(members)),
                  present,
                  checked)
              : present;
        });
  }

  private static Expr withoutNulls(Expr record, List<String> names, List<Expr> members) {
    Expr isComplete =
        members.stream()
            .<Expr>map(member -> new Expr.Not(Exprs.isNull(member)))
            .reduce(Expr.Literal.TRUE, Exprs::and);
    // Going through an object's members is slow, and with one or two there is little to choose.
    Expr rest = Expr.Intrinsic.of(Type.OPAQUE, "$presentMembers({0})", record);
    if (names.size() <= 2) {
      rest = Expr.Literal.NULL;
      for (int i = 0; names.size() == 2 && i < 2; i++) {
        Expr alone =
            Expr.Intrinsic.of(Type.OPAQUE, "{ " + names.get(i) + ": {0} }", members.get(i));
        rest = Exprs.choose(Exprs.isNull(members.get(i)), rest, alone);
      }
    }
    return Exprs.choose(isComplete, record, rest);
  }

  /** Returns the members' names if all are plain, known now, and stand for strings. */
  private List<String> plainTextNames(Expr value) {
    if (!value.type().isRecord()
        || !(lowering.shape(value.type(), Usage.OUTPUT) instanceof ObjectShape shape)) {
      return ConstantCalls.textKeys(value);
    }
    boolean arePlain =
        shape.properties().stream()
            .allMatch(it ->
                ConstantCalls.isPlainKey(it.jsonName()) && Type.of(it.type()).equals(Type.STRING));
    return arePlain ? shape.properties().stream().map(Property::jsonName).toList() : List.of();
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
