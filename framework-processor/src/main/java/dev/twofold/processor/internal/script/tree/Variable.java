package dev.twofold.processor.internal.script.tree;

/** A parameter or a local variable. Two variables with one name are still different. */
public final class Variable {
  private final String name;
  private final Type type;
  private boolean neverNull;

  public Variable(String name, Type type) {
    this.name = name;
    this.type = type;
  }

  public static Variable neverNull(String name, Type type) {
    Variable variable = new Variable(name, type);
    variable.neverNull = true;
    return variable;
  }

  public String name() {
    return name;
  }

  public Type type() {
    return type;
  }

  public boolean isNeverNull() {
    return neverNull;
  }

  public Expr.Local read() {
    return new Expr.Local(this);
  }
}
