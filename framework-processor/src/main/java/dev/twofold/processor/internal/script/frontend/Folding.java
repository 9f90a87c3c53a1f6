package dev.twofold.processor.internal.script.frontend;

import static java.util.stream.Collectors.joining;

import dev.twofold.processor.internal.constants.JdkField;
import dev.twofold.processor.internal.script.library.Row;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Operator;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Computes the constant expressions that patterns, formats and divisors are written with. */
final class Folding {
  private Folding() {}

  static Expr negate(Expr operand) {
    if (operand instanceof Expr.Literal literal && literal.value() instanceof Number number) {
      return operand.type().isFloating()
          ? convert(operand.type(), -number.doubleValue())
          : convert(operand.type(), -number.longValue());
    }
    return new Expr.Negate(operand);
  }

  static Expr binary(Operator operator, Expr left, Expr right) {
    Type type = left.type();
    if (!type.isFloating()
        && left instanceof Expr.Literal first
        && first.value() instanceof Number a
        && right instanceof Expr.Literal second
        && second.value() instanceof Number b) {
      Long result =
          switch (operator) {
            case ADD -> Long.valueOf(a.longValue() + b.longValue());
            case SUBTRACT -> Long.valueOf(a.longValue() - b.longValue());
            case MULTIPLY -> Long.valueOf(a.longValue() * b.longValue());
            case OR -> Long.valueOf(a.longValue() | b.longValue());
            default -> null;
          };
      if (result != null) {
        return convert(type, result);
      }
    }
    return new Expr.Binary(operator, left, right);
  }

  /** Casts a number or a character to a primitive type. */
  static Expr.Literal convert(Type type, Object value) {
    Number number = value instanceof Character unit ? Integer.valueOf(unit) : (Number) value;
    return new Expr.Literal(
        type,
        switch (type.name()) {
          case "byte" -> Byte.valueOf(number.byteValue());
          case "short" -> Short.valueOf(number.shortValue());
          case "char" -> Character.valueOf((char) number.intValue());
          case "int" -> Integer.valueOf(number.intValue());
          case "long" -> Long.valueOf(number.longValue());
          case "float" -> Float.valueOf(number.floatValue());
          default -> (Object) number.doubleValue();
        });
  }

  /** Returns a string, a box or a JDK field, if the expression always gives that. */
  static Optional<Object> value(Expr expr) {
    Expr bare = Exprs.bare(expr);
    if (bare instanceof Expr.Literal literal) {
      Object value = literal.value();
      return bare.type().isEnum() && value != null
          ? Optional.of(new JdkField(bare.type().name(), value.toString()))
          : Optional.ofNullable(value);
    } else if (bare instanceof Expr.Global global) {
      return value(global.constant().value());
    } else if (bare instanceof Expr.Concat concat) {
      List<Optional<Object>> parts = concat.parts().stream().map(Folding::value).toList();
      return parts.stream().allMatch(it -> it.isPresent() && !(it.get() instanceof JdkField))
          ? Optional.of(parts.stream().map(it -> it.orElseThrow().toString()).collect(joining()))
          : Optional.empty();
    } else if (bare instanceof Expr.Call call) {
      Row row = call.row();
      if (row.parameters() == null) {
        return Optional.of(new JdkField(row.owner(), row.name()));
      } else if (row.owner().equals(Pattern.class.getName()) && row.name().equals("quote")) {
        return value(call.operands().get(0)).map(text -> Pattern.quote(text.toString()));
      }
    }
    return Optional.empty();
  }
}
