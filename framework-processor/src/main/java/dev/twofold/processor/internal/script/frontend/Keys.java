package dev.twofold.processor.internal.script.frontend;

import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.VariableElement;

/** Turns the keys of maps and partitions into the names of a JSON object, and back. */
final class Keys {
  private final Lowering lowering;

  Keys(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Gives text, or a value that JavaScript turns into that text by itself. Null stays null. */
  Expr encode(Expr key) {
    Type type = key.type();
    if (type.unboxed().isFloating()) {
      return Exprs.unlessNull(key, Expr.Literal.NULL, lowering.texts::text);
    }
    return isScalar(type) ? key : Exprs.unlessNull(key, Expr.Literal.NULL, this::json);
  }

  Expr decode(Expr name, Type type) {
    return switch (type.unboxed().name()) {
      case "byte", "short", "int", "double" -> Expr.Intrinsic.of(type, "Number({0})", name);
      case "float" -> Expr.Intrinsic.of(type, "Math.fround(Number({0}))", name);
      case "long" -> Expr.Intrinsic.of(type, "$long(BigInt({0}))", name);
      case "boolean" -> Expr.Intrinsic.of(type, "`${{0}}` === \"true\"", name);
      default ->
          isScalar(type)
              ? Exprs.retype(type, name)
              : Exprs.let(
                  Expr.Intrinsic.of(Type.OPAQUE, "$keyParts({0})", name),
                  json -> fromJson(json, type));
    };
  }

  /** A composite key is the compact JSON array of its parts. */
  private Expr json(Expr key) {
    Type type = key.type();
    if (type.unboxed().equals(Type.LONG)) {
      return Expr.Intrinsic.of(Type.STRING, "`${{0}}`", key);
    } else if (isScalar(type) && !type.unboxed().isFloating()) {
      return Expr.Intrinsic.of(Type.STRING, "JSON.stringify({0})", key);
    } else if (isList(type)) {
      Expr each = Exprs.lambda(type.argument(0), this::json);
      return Expr.Intrinsic.of(
          Type.STRING,
          "{0} === null ? \"null\" : `[${{0}.map({1}).join(\",\")}]`",
          new Expr.Published(key),
          each);
    } else if (!type.isRecord()
        || lowering.objects.written(key, "equals", Expr.Literal.NULL) != null) {
      throw new Refusal(Message.UNSUPPORTED_KEY, type);
    }
    return lowering.objects.derive(
        "keyOf" + type.simpleName(),
        Type.STRING,
        List.of(key),
        it -> Exprs.unlessNull(it.get(0), Expr.Literal.of("null"), this::recordJson));
  }

  private Expr recordJson(Expr record) {
    List<Expr> parts = new ArrayList<>(List.of(Expr.Literal.of("[")));
    for (Expr component : lowering.objects.components(record)) {
      if (parts.size() > 1) {
        parts.add(Expr.Literal.of(","));
      }
      parts.add(json(component));
    }
    parts.add(Expr.Literal.of("]"));
    return new Expr.Concat(parts);
  }

  private Expr fromJson(Expr json, Type type) {
    if (isList(type)) {
      Expr each = Exprs.lambda(Type.OPAQUE, it -> fromJson(it, type.argument(0)));
      return Expr.Intrinsic.of(type, "{0}?.map({1}) ?? null", json, each);
    } else if (type.unboxed().equals(Type.LONG)) {
      return Exprs.unlessNull(json, new Expr.Literal(type, null), it -> decode(it, type));
    } else if (isScalar(type)) {
      return Exprs.retype(type, json);
    } else if (!type.isRecord()) {
      throw new Refusal(Message.UNSUPPORTED_KEY, type);
    }
    return lowering.objects.derive(
        "keyTo" + type.simpleName(),
        type,
        List.of(json),
        it ->
            Exprs.unlessNull(
                it.get(0), new Expr.Literal(type, null), parts -> record(parts, type)));
  }

  private Expr record(Expr parts, Type type) {
    List<Expr.FieldValue> values = new ArrayList<>();
    for (VariableElement field : Members.fields(type)) {
      Expr part = Expr.Intrinsic.of(Type.OPAQUE, "{0}[{1}]", parts, Expr.Literal.of(values.size()));
      values.add(
          new Expr.FieldValue(
              lowering.fields.of(field), fromJson(part, lowering.fields.type(type, field))));
    }
    return new Expr.NewObject(type, values);
  }

  private static boolean isList(Type type) {
    return type.name().equals("java.util.List");
  }

  private boolean isScalar(Type type) {
    return type.unboxed().isPrimitive()
        || type.isEnum()
        || List.of(Type.NULL, Type.OPAQUE).contains(type)
        || (!type.isUser()
            && !type.isContainer()
            && !type.is("java.lang.StringBuilder")
            && lowering.library.equalsByIdentity(type));
  }
}
