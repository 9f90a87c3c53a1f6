package dev.twofold.processor.internal.script.js;

import java.util.Arrays;

/** How tightly an expression binds, loosest first. */
public enum Precedence {
  /** Also a conditional, an arrow function and {@code ??}, which cannot stand beside {@code ||}. */
  ASSIGNMENT,
  OR,
  AND,
  BITWISE,
  COMPARISON,
  SHIFT,
  SUM,
  PRODUCT,
  UNARY,
  MEMBER;

  static Precedence of(String operator) {
    return switch (operator) {
      case "||" -> OR;
      case "&&" -> AND;
      case "|", "&", "^" -> BITWISE;
      case "instanceof", "===", "!==", "<", "<=", ">", ">=" -> COMPARISON;
      case "<<", ">>", ">>>" -> SHIFT;
      case "+", "-" -> SUM;
      case "*", "/", "%" -> PRODUCT;
      case "typeof", "new" -> UNARY;
      case "?", "??", "=", "=>" -> ASSIGNMENT;
      default -> MEMBER;
    };
  }

  /** Returns the next level up. */
  Precedence tighter() {
    return Arrays.stream(values()).filter(it -> it.compareTo(this) > 0).findFirst().orElse(this);
  }
}
