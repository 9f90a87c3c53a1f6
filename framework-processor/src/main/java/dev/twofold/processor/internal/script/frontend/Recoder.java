package dev.twofold.processor.internal.script.frontend;

import static java.util.Objects.requireNonNull;

import com.sun.source.util.TreePath;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Field;
import dev.twofold.processor.internal.script.tree.ShapeWalk.Slot;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Property;
import dev.twofold.processor.internal.shape.ScalarKind;
import dev.twofold.processor.internal.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/**
 * Converts between the values that handlers work on and their JSON. The two are nearly the same, so
 * it copies only along the paths to what differs, and most often is no code at all.
 */
abstract class Recoder {
  final Lowering lowering;
  private final String verb;

  Recoder(Lowering lowering, String verb) {
    this.lowering = lowering;
    this.verb = verb;
  }

  /** Returns what is done to the value in one place, which is not null; null for nothing. */
  abstract @Nullable UnaryOperator<Expr> change(Slot slot);

  /** Returns whether an object is rebuilt even if none of its properties changes. */
  abstract boolean rebuilds(ObjectShape shape);

  /** Makes the converted object from its converted properties. */
  abstract Expr build(ObjectShape shape, Expr original, List<Expr.FieldValue> properties);

  /** Returns whether the change in a place needs the original object, rather than its copy. */
  boolean changesFirst() {
    return true;
  }

  /** Returns whether a set has an order of its own, where the value itself does not show that. */
  boolean isKnownToBeOrdered(Slot slot) {
    return false;
  }

  /** Returns whether a tag that the user named is written. */
  boolean writesTags() {
    return true;
  }

  Expr recode(Slot slot, Expr value) {
    if (!isNeeded(slot)) {
      return value;
    }
    UnaryOperator<Expr> found = change(slot);
    UnaryOperator<Expr> change = found == null ? UnaryOperator.identity() : found;
    return Exprs.unlessNull(
        value,
        Expr.Literal.NULL,
        it ->
            changesFirst()
                ? unlessFinite(slot, change.apply(it))
                : change.apply(contents(slot, it)));
  }

  final boolean isNeeded(Slot slot) {
    return slot.below().stream().anyMatch(it -> change(it) != null || isRebuilt(it.shape()));
  }

  private boolean isRebuilt(Shape shape) {
    return (shape instanceof ObjectShape object && rebuilds(object))
        || (shape instanceof Shape.Polymorphic choices && hasNamedTag(choices));
  }

  private boolean hasNamedTag(Shape.Polymorphic shape) {
    return writesTags() && !shape.tagProperty().equals(Shape.Polymorphic.OWN_TAG);
  }

  /** Collections of doubles are only checked, unless one of them needs more. */
  private Expr unlessFinite(Slot slot, Expr value) {
    Shape held =
        slot.shape() instanceof Shape.Sequence sequence
            ? sequence.element()
            : slot.shape() instanceof Shape.MapShape map
                    && !isKind(map.key(), ScalarKind.BIG_DECIMAL)
                ? map.value()
                : null;
    return isKind(held, ScalarKind.DOUBLE)
        ? Exprs.reuse(
            value,
            it ->
                new Expr.Conditional(
                    it.type(),
                    Expr.Intrinsic.of(
                        Type.BOOLEAN,
                        "$areFinite({0})",
                        slot.shape() instanceof Shape.MapShape
                            ? Expr.Intrinsic.of(Type.OPAQUE, "Object.values({0})", it)
                            : it),
                    it,
                    contents(slot, it)))
        : contents(slot, value);
  }

  private static boolean isKind(@Nullable Shape shape, ScalarKind kind) {
    return shape instanceof Shape.Scalar scalar && scalar.kind() == kind;
  }

  private Expr contents(Slot slot, Expr value) {
    Shape shape = slot.shape();
    List<Slot> children = slot.children();
    if (!isRebuilt(shape) && children.stream().noneMatch(this::isNeeded)) {
      return value;
    } else if (shape instanceof Shape.Sequence sequence) {
      boolean keepsOrder =
          !sequence.container().isSet()
              || isKind(sequence.element(), ScalarKind.DOUBLE)
              || isKnownToBeOrdered(slot);
      return Expr.Intrinsic.of(
          value.type(),
          keepsOrder ? "{0}.map({1})" : "$convertSet({0}, {1})",
          value,
          each(children.get(0)));
    } else if (shape instanceof Shape.MapShape map) {
      boolean changesKeys = isKind(map.key(), ScalarKind.BIG_DECIMAL) && isNeeded(children.get(0));
      Expr key = changesKeys ? each(children.get(0)) : Expr.Literal.NULL;
      return Expr.Intrinsic.of(
          value.type(), "$convertMap({0}, {1}, {2})", value, key, each(children.get(1)));
    } else if (shape instanceof Shape.OptionalShape optional) {
      return recode(children.get(0), Exprs.retype(Type.of(optional.value().type()), value));
    } else if (shape instanceof Shape.Polymorphic choices) {
      return lowering.isPolymorphic(value.type())
          ? lowering.dispatch.on(
              value, verb, Type.OPAQUE, List.of(), (exact, none) -> subtype(choices, exact))
          : subtype(choices, value);
    }
    return object((ObjectShape) shape, value, null);
  }

  private Expr each(Slot slot) {
    return Exprs.lambda(Type.of(slot.shape().type()), it -> recode(slot, it));
  }

  private Expr subtype(Shape.Polymorphic shape, Expr exact) {
    for (Shape.Subtype subtype : shape.subtypes()) {
      if (Type.of(subtype.shape().type()).name().equals(exact.type().name())) {
        Expr.FieldValue tag =
            new Expr.FieldValue(
                new Field("#tag", shape.tagProperty()), Expr.Literal.of(subtype.tags().get(0)));
        return object(subtype.shape(), exact, hasNamedTag(shape) ? tag : null);
      }
    }
    return Expr.Intrinsic.of(
        Type.OPAQUE,
        "$limit({0})",
        Expr.Literal.of("an object of the class " + exact.type() + " as JSON"));
  }

  private Expr object(ObjectShape shape, Expr value, Expr.@Nullable FieldValue tag) {
    Type type = Type.of(shape.type());
    return lowering.objects.derive(
        verb + type.simpleName() + (tag == null ? "" : "WithTag"),
        Type.OPAQUE,
        List.of(Exprs.retype(type, value)),
        parameters -> {
          List<Expr.FieldValue> values = new ArrayList<>();
          for (Property property : shape.properties()) {
            VariableElement field = requireNonNull(property.field());
            Expr read =
                Exprs.retype(
                    Type.of(property.type()), lowering.fields.read(parameters.get(0), field));
            Slot slot = new Slot(property.slot(), property.shape(), property);
            values.add(new Expr.FieldValue(lowering.fields.of(field), recode(slot, read)));
          }
          if (tag != null) {
            values.removeIf(it -> it.field().key().equals(tag.field().key()));
            values.add(0, tag);
          }
          return build(shape, parameters.get(0), values);
        });
  }

  final boolean hasOtherFields(ObjectShape shape) {
    Type type = Type.of(shape.type());
    return lowering.fields.all(type).size() != shape.properties().size()
        || !lowering.captures.of(type).isEmpty();
  }

  /** Returns the change that turns a scalar into its JSON, where that is not the value itself. */
  final @Nullable UnaryOperator<Expr> writeScalar(Slot slot, Shape.Scalar shape) {
    return switch (shape.kind()) {
      case DOUBLE ->
          value ->
              Exprs.reuse(
                  value,
                  it ->
                      new Expr.Conditional(
                          Type.DOUBLE,
                          Expr.Intrinsic.of(Type.BOOLEAN, "{0} - {1} === 0", it, it),
                          Expr.Intrinsic.of(Type.DOUBLE, "{0} + 0", it),
                          Expr.Intrinsic.of(Type.DOUBLE, "$finite({0}, {1})", it, place(slot))));
      case FLOAT ->
          value ->
              Expr.Intrinsic.of(
                  Type.DOUBLE, "Number($floatText($finite({0}, {1})))", value, place(slot));
      case BIG_DECIMAL -> value -> Expr.Intrinsic.of(Type.STRING, "$plainDecimal({0})", value);
      default -> shape.asString() ? value -> new Expr.Concat(List.of(value)) : null;
    };
  }

  /** Names the field that a value is in, with its file and line. */
  final Expr place(Slot slot) {
    Property property = slot.property();
    TreePath path =
        property == null || property.field() == null
            ? null
            : lowering.trees.getPath(property.field());
    String where =
        path == null ? lowering.here().place() : Lowering.position(lowering.trees, path).place();
    return Expr.Literal.of(
        property == null ? where : Field.describe(property.slot()) + " at " + where);
  }
}
