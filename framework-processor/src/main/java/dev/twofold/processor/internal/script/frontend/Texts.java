package dev.twofold.processor.internal.script.frontend;

import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.VariableElement;

/** Gives values the text that Java gives them. */
final class Texts {
  private final Lowering lowering;

  Texts(Lowering lowering) {
    this.lowering = lowering;
  }

  Expr concat(List<Expr> operands) {
    List<Expr> parts = new ArrayList<>();
    for (Expr operand : operands) {
      Expr part = printsAlike(operand.type()) ? operand : text(operand);
      parts.addAll(part instanceof Expr.Concat nested ? nested.parts() : List.of(part));
    }
    return new Expr.Concat(parts);
  }

  /** Lowers {@code String.valueOf}. */
  Expr text(Expr value) {
    if (value.type().equals(Type.STRING) && Exprs.isNeverNull(value)) {
      return value;
    } else if (printsAlike(value.type())) {
      return new Expr.Concat(List.of(value));
    }
    return value.type().isOptional()
        ? ownText(value)
        : Exprs.unlessNull(value, Expr.Literal.of("null"), this::dispatched);
  }

  private Expr dispatched(Expr value) {
    return lowering.isPolymorphic(value.type()) && !value.type().isException()
        ? lowering.dispatch.on(
            value, "text", Type.STRING, List.of(), (exact, none) -> ownText(exact))
        : ownText(value);
  }

  private Expr ownText(Expr value) {
    Type type = value.type();
    if (printsAlike(type)) {
      return text(value);
    } else if (type.isArray()) {
      throw new Refusal(Message.IDENTITY_METHOD, "The text", type, "Use Arrays.toString.");
    } else if (type.isEnum() && !lowering.library.declares(type, "toString")) {
      return lowering.enums.callOverridable(lowering.calls.resolveByName(value, "toString"));
    }
    Invocation written = type.isUser() ? lowering.objects.written(value, "toString") : null;
    if (written != null) {
      return new Expr.Concat(List.of(lowering.methods.callExactly(written)));
    } else if (type.isRecord()) {
      return lowering.objects.derive(
          "textOf" + type.simpleName(), Type.STRING, List.of(value), it -> recordText(it.get(0)));
    } else if (type.isUser() && !type.isException()) {
      throw new Refusal(
          Message.IDENTITY_METHOD, "The text", type, "Override toString, or make it a record.");
    }
    return lowering.library.call(
        lowering.calls.resolveByName(Exprs.retype(lowering.declared(type), value), "toString"));
  }

  private Expr recordText(Expr record) {
    List<VariableElement> fields = Members.fields(record.type());
    List<Expr> values = lowering.objects.components(record);
    List<Expr> parts = new ArrayList<>(List.of(Expr.Literal.of(record.type().simpleName() + "[")));
    for (int i = 0; i < fields.size(); i++) {
      parts.add(Expr.Literal.of((i == 0 ? "" : ", ") + Members.name(fields.get(i)) + "="));
      parts.add(values.get(i));
    }
    parts.add(Expr.Literal.of("]"));
    return concat(parts);
  }

  private static boolean printsAlike(Type type) {
    Type plain = type.unboxed();
    return (plain.isPrimitive() && !plain.isFloating())
        || List.of(Type.STRING, Type.NULL, Type.OPAQUE).contains(plain);
  }
}
