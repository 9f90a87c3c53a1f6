package dev.twofold.processor.internal.script.backend;

import dev.twofold.processor.internal.script.js.Js;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Operator;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes Java's arithmetic with the operations that the engine gets right. */
final class Arithmetic {
  private static final long LARGEST_EXACT = (1L << 53) - 1;
  private static final Js ZERO = Js.literal("0");

  private final Frame frame;

  Arithmetic(Frame frame) {
    this.frame = frame;
  }

  static boolean hasSurrogate(String text) {
    return text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE);
  }

  Js literal(Expr.Literal literal) {
    Object value = literal.value();
    if (value == null) {
      return Js.literal("null");
    }
    return switch (value) {
      case String _, Character _ -> {
        Js text = Js.string(value.toString());
        yield hasSurrogate(value.toString()) ? frame.fill("$piece({0})", text) : text;
      }
      case Long wide when (wide > LARGEST_EXACT || wide < -LARGEST_EXACT) ->
          frame.fill("$long({0})", Js.literal(wide + "n"));
      case Double _, Float _ ->
          Js.literal(Double.toString(((Number) value).doubleValue()).replaceFirst("\\.0$", ""));
      default -> Js.literal(value.toString());
    };
  }

  Js negate(Type type, Js operand) {
    if (type.isFloating()) {
      return keepsSignOfZero() ? Js.call("$negateDouble", operand) : Js.binary(ZERO, "-", operand);
    }
    return type.equals(Type.LONG)
        ? frame.fill("$subtractLong(0, {0})", operand)
        : asInt(Js.binary(ZERO, "-", operand));
  }

  Js binary(Expr.Binary binary) {
    Operator operator = binary.operator();
    Js left = frame.js(binary.left());
    Js right =
        operator == Operator.AND_THEN || operator == Operator.OR_ELSE
            ? frame.given(binary.left(), operator == Operator.AND_THEN, binary.right())
            : frame.js(binary.right());
    Js plain = Js.binary(left, operator.symbol(), right);
    Type type = binary.type();
    // The engine crashes on a division by -1, and Java throws on one by 0.
    boolean hasSafeDivisor =
        binary.right() instanceof Expr.Literal literal
            && literal.value() instanceof Number number
            && number.doubleValue() > 0;
    if (operator.givesBoolean()) {
      return plain;
    } else if (type.equals(Type.BOOLEAN)) {
      return operator == Operator.XOR
          ? Js.binary(left, "!==", right)
          : Js.binary(plain, "===", Js.literal("1"));
    } else if (type.equals(Type.LONG)) {
      return frame.fill(longTemplate(operator), sizeOf(binary.right()), List.of(left, right));
    } else if (type.isFloating()) {
      Js result =
          floating(operator, left, right, hasSafeDivisor && !keepsSignOfZero() ? plain : null);
      return type.equals(Type.FLOAT) ? Js.call("Math.fround", result) : result;
    }
    return switch (operator) {
      case MULTIPLY -> Js.call("Math.imul", left, right);
      case DIVIDE ->
          hasSafeDivisor ? asInt(plain) : frame.fill("$divideInt({0}, {1})", left, right);
      case REMAINDER -> hasSafeDivisor ? asInt(plain) : Js.call("$remainderInt", left, right);
      case ADD, SUBTRACT, SHIFT_RIGHT_UNSIGNED -> asInt(plain);
      default -> plain;
    };
  }

  Js convert(Expr.Convert cast) {
    return cast.type().equals(Type.INT)
            && cast.operand() instanceof Expr.Call call
            && call.row().has("rounds")
        ? frame.fill("$longToInt($roundToLong({0}))", frame.js(call.operands()))
        : convert(frame.js(cast.operand()), cast.operand().type(), cast.type());
  }

  private Js convert(Js value, Type from, Type to) {
    if (from.equals(Type.CHAR)) {
      return convert(frame.fill("{0}.charCodeAt(0)", value), Type.INT, to);
    } else if (to.isFloating()) {
      if (from.equals(Type.LONG)) {
        return Js.call(to.equals(Type.FLOAT) ? "$longToFloat" : "$longToDouble", value);
      }
      return to.equals(Type.FLOAT) ? Js.call("Math.fround", value) : value;
    } else if (to.equals(Type.LONG)) {
      return from.isFloating() ? frame.fill("$doubleToLong({0})", value) : value;
    }
    Js whole =
        from.isFloating()
            ? Js.call("$doubleToInt", value)
            : from.equals(Type.LONG) ? frame.fill("$longToInt({0})", value) : value;
    return switch (to.name()) {
      case "byte" -> frame.fill("({0} << 24) >> 24", whole);
      case "short" -> frame.fill("({0} << 16) >> 16", whole);
      case "char" -> frame.fill("$piece(String.fromCharCode({0} & 65535))", whole);
      default -> whole;
    };
  }

  private Js floating(Operator operator, Js left, Js right, @Nullable Js safe) {
    return switch (operator) {
      case DIVIDE -> safe != null ? safe : frame.fill("$divideDouble({0}, {1})", left, right);
      case REMAINDER -> safe != null ? safe : Js.call("$remainderDouble", left, right);
      default ->
          operator == Operator.MULTIPLY && keepsSignOfZero()
              ? Js.call("$multiplyDouble", left, right)
              : Js.binary(left, operator.symbol(), right);
    };
  }

  /** Tells shortcuts that a long is no larger than an int, and so cannot be a BigInt. */
  private static Set<String> sizeOf(Expr wide) {
    boolean isSmall =
        switch (wide) {
          case Expr.Convert it -> !it.operand().type().isFloating();
          case Expr.Literal(_, Number it) -> it.longValue() == it.intValue();
          default -> false;
        };
    return isSmall ? Set.of("byInt") : Set.of();
  }

  private static String longTemplate(Operator operator) {
    return switch (operator) {
      case ADD -> "$addLong({0}, {1})";
      case SUBTRACT -> "$subtractLong({0}, {1})";
      case MULTIPLY -> "$multiplyLong({0}, {1})";
      case DIVIDE -> "$divideLong({0}, {1})";
      case REMAINDER -> "$remainderLong({0}, {1})";
      case SHIFT_LEFT, SHIFT_RIGHT ->
          "$wrapLong(BigInt({0}) " + operator.symbol() + " BigInt({1} & 63))";
      case SHIFT_RIGHT_UNSIGNED ->
          "$wrapLong((BigInt({0}) & 0xffffffffffffffffn) >> BigInt({1} & 63))";
      default -> "$long(BigInt({0}) " + operator.symbol() + " BigInt({1}))";
    };
  }

  private static Js asInt(Js value) {
    return Js.binary(value, "|", ZERO);
  }

  private boolean keepsSignOfZero() {
    return frame.script.findings.uses("signOfZero");
  }
}
