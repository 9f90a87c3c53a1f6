package dev.twofold.processor.internal.script.frontend;

import dev.twofold.processor.internal.script.tree.Type;

/** Makes the names of functions from the names of types. */
final class Names {
  private Names() {}

  static String capitalised(Type type) {
    String name = type.simpleName().replace("[]", "Array");
    return name.isEmpty() ? name : Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }
}
