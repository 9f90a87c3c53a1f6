package dev.twofold.processor.internal.script.tree;

import java.util.List;

/** A function of the script. An instance method takes its receiver as the first parameter. */
public final class Method {
  private final String name;
  private final List<Variable> parameters;
  private final Type returnType;
  private boolean constructor;
  private Method written = this;
  private Stmt body = new Stmt.Block(List.of());

  public Method(String name, List<Variable> parameters, Type returnType) {
    this.name = name;
    this.parameters = List.copyOf(parameters);
    this.returnType = returnType;
  }

  /** Returns the name to prefer; the script numbers those that collide. */
  public String name() {
    return name;
  }

  public List<Variable> parameters() {
    return parameters;
  }

  public Type returnType() {
    return returnType;
  }

  public Stmt body() {
    return body;
  }

  /** Returns whether the method only builds a new object, which it may return. */
  public boolean isConstructor() {
    return constructor;
  }

  public void markAsConstructor() {
    constructor = true;
  }

  /** Makes calls of this method go to a copy of it that would be written the same. */
  public void mergeInto(Method copy) {
    written = copy;
  }

  Method written() {
    return written;
  }

  /** The body comes after the signature, so that methods can call each other. */
  public void define(Stmt body) {
    this.body = body;
  }
}
