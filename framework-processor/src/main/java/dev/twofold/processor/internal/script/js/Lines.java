package dev.twofold.processor.internal.script.js;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Lines of code, with blocks indented. */
public final class Lines {
  private static final Pattern OUTERMOST = Pattern.compile("(?m)^(  )(?:const|let) (?=\\w)");
  private static final Pattern ANYWHERE =
      Pattern.compile("(?m)^( +(?:for \\()?)(?:const|let) (?=\\w)");

  private final List<String> lines = new ArrayList<>();

  public Lines add(String code) {
    code.lines().forEach(lines::add);
    return this;
  }

  public Lines add(Lines other) {
    lines.addAll(other.lines);
    return this;
  }

  public Lines addIndented(Lines other) {
    other.lines.forEach(line -> lines.add("  " + line));
    return this;
  }

  public boolean isEmpty() {
    return lines.isEmpty();
  }

  /** Returns the lines between braces. */
  public String block() {
    return isEmpty() ? "{}" : new Lines().add("{").addIndented(this).add("}").toString();
  }

  /** Returns the lines as the body of a function. */
  public String body() {
    return withVars(block());
  }

  /**
   * Declares a function's variables with {@code var}, which the engine sets up faster. A closure
   * could tell the difference in an inner block, and the engine would take the names of a pattern
   * for globals. No variable may hide another.
   */
  public static String withVars(String function) {
    if (!function.contains("const ") && !function.contains("let ")) {
      return function;
    }
    return (function.contains("=>") ? OUTERMOST : ANYWHERE).matcher(function).replaceAll("$1var ");
  }

  @Override
  public String toString() {
    return String.join("\n", lines);
  }
}
