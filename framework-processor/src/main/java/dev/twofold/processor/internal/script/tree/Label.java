package dev.twofold.processor.internal.script.tree;

/** The identity of a statement that {@code break} or {@code continue} can name. */
public final class Label {
  private final String name;

  public Label(String name) {
    this.name = name;
  }

  public String name() {
    return name;
  }
}
