package dev.twofold.processor.internal.script.js;

import java.util.ArrayList;
import java.util.List;

/** Lines of code, with blocks indented. */
public final class Lines {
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

  @Override
  public String toString() {
    return String.join("\n", lines);
  }
}
