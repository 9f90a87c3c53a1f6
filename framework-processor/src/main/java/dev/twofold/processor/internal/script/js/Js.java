package dev.twofold.processor.internal.script.js;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The text of an expression, and what is needed to put it safely inside another. */
public record Js(String text, Precedence precedence, Cost cost) {
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_$][\\w$]*");

  /** What evaluating an expression involves. */
  public enum Cost {
    CONSTANT,
    VARIABLE,
    /** Members of a variable: no effect, but it can fail, and what comes later can change it. */
    PATH,
    EFFECT
  }

  public static Js literal(String text) {
    boolean isNumber = Character.isDigit(text.charAt(0)) || text.charAt(0) == '-';
    return new Js(text, isNumber ? Precedence.UNARY : Precedence.MEMBER, Cost.CONSTANT);
  }

  public static Js variable(String name) {
    return new Js(name, Precedence.MEMBER, Cost.VARIABLE);
  }

  public static Js string(String value) {
    return literal(quote(value));
  }

  public static Js call(String function, List<Js> arguments) {
    return effect(function + "(" + list(arguments) + ")", Precedence.MEMBER);
  }

  public static Js call(String function, Js... arguments) {
    return call(function, List.of(arguments));
  }

  public static Js effect(String text, Precedence precedence) {
    return new Js(text, precedence, Cost.EFFECT);
  }

  public static Js binary(Js left, String operator, Js right) {
    Precedence own = Precedence.of(operator);
    Precedence tighter = own.tighter();
    // Bit operators are spelled out with parentheses, as their precedence surprises readers.
    boolean isBitwise = own == Precedence.BITWISE || own == Precedence.SHIFT;
    Precedence forLeft =
        isBitwise ? Precedence.UNARY : own == Precedence.COMPARISON ? tighter : own;
    return effect(
        left.at(forLeft) + " " + operator + " " + right.at(isBitwise ? Precedence.UNARY : tighter),
        own);
  }

  public static Js conditional(Js test, Js then, Js otherwise) {
    return effect(
        test.at(Precedence.OR) + " ? " + then.at(Precedence.OR) + " : " + otherwise.text,
        Precedence.ASSIGNMENT);
  }

  public static Js assignment(Js target, Js value) {
    return effect(target.text + " = " + value.text, Precedence.ASSIGNMENT);
  }

  public static Js sequence(List<Js> steps) {
    return steps.size() == 1 ? steps.get(0) : effect("(" + list(steps) + ")", Precedence.MEMBER);
  }

  public static String list(List<Js> items) {
    return items.stream().map(Js::text).collect(joining(", "));
  }

  /** Returns a name as the key of an object literal, where a plain __proto__ would be lost. */
  public static String key(String name) {
    if (name.equals("__proto__")) {
      return "[" + quote(name) + "]";
    }
    return IDENTIFIER.matcher(name).matches() ? name : quote(name);
  }

  public static String quote(String value) {
    return '"' + escape(value, "\"") + '"';
  }

  /** Escapes text for a string or a template. The result is ASCII, whatever reads the script. */
  public static String escape(String value, String special) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < value.length(); i++) {
      char unit = value.charAt(i);
      if (unit == '\\' || special.indexOf(unit) >= 0) {
        escaped.append('\\').append(unit);
      } else if (unit == '\n') {
        escaped.append("\\n");
      } else if (unit < ' ' || unit > '~') {
        escaped.append(String.format(Locale.ROOT, "\\u%04x", (int) unit));
      } else {
        escaped.append(unit);
      }
    }
    return escaped.toString();
  }

  public Js member(String name) {
    String access = IDENTIFIER.matcher(name).matches() ? "." + name : "[" + quote(name) + "]";
    return new Js(
        at(Precedence.MEMBER) + access, Precedence.MEMBER, cost == Cost.EFFECT ? cost : Cost.PATH);
  }

  /** Returns whether this has the same value before and after some operands are evaluated. */
  public boolean isStableAmong(List<Js> operands) {
    return cost == Cost.CONSTANT
        || (cost == Cost.VARIABLE
            && operands.stream().noneMatch(it -> it.text.contains(text + " = ")));
  }

  public boolean isFunction() {
    return cost == Cost.CONSTANT && precedence == Precedence.ASSIGNMENT;
  }

  public Js not() {
    return effect("!" + at(Precedence.UNARY), Precedence.UNARY);
  }

  /** Returns the text for a place that needs at least a precedence. */
  public String at(Precedence needed) {
    return precedence.compareTo(needed) < 0 ? "(" + text + ")" : text;
  }

  /** Returns the text for a place where a brace would open a block. */
  public String atStart() {
    return text.startsWith("{") ? "(" + text + ")" : text;
  }
}
