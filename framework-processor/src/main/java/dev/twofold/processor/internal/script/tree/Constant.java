package dev.twofold.processor.internal.script.tree;

/** A value that the script computes once, as it loads: a static field, or an enum's fields. */
public final class Constant {
  private final String name;
  private final Type type;
  private Expr value;

  public Constant(String name, Type type) {
    this.name = name;
    this.type = type;
    this.value = Expr.Literal.defaultOf(type);
  }

  public String name() {
    return name;
  }

  public Type type() {
    return type;
  }

  public Expr value() {
    return value;
  }

  public void define(Expr value) {
    this.value = value;
  }
}
