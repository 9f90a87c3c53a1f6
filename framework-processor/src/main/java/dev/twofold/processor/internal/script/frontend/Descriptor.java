package dev.twofold.processor.internal.script.frontend;

import dev.twofold.processor.internal.script.tree.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.ExecutableElement;

/** The one abstract method of a functional interface, with the interface's type arguments. */
record Descriptor(ExecutableElement method, List<Type> parameters, Type result) {
  static boolean isFunctional(Type type) {
    if (!type.isUser()) {
      return type.name().startsWith("java.util.function.")
          || type.name().equals("java.util.Comparator")
          || type.name().equals("java.lang.Runnable");
    }
    return type.declaration().getKind().isInterface() && abstractMethods(type).size() == 1;
  }

  static Descriptor of(Type type) {
    if (!isFunctional(type)) {
      throw Refusal.syntax(
          "a lambda of type " + type, "Use an interface from java.util.function, or your own.");
    }
    return abstractMethods(type).get(0);
  }

  private static List<Descriptor> abstractMethods(Type type) {
    Map<String, Descriptor> bySignature = new LinkedHashMap<>();
    for (Type owner : type.withSupertypes()) {
      for (ExecutableElement method : Members.methods(owner)) {
        List<Type> parameters =
            Members.parameterTypes(method).stream()
                .map(it -> Type.of(it, owner.bindings()))
                .toList();
        bySignature.putIfAbsent(
            Members.name(method) + parameters,
            new Descriptor(method, parameters, Type.of(method.getReturnType(), owner.bindings())));
      }
    }
    return bySignature.values().stream()
        .filter(it -> Members.isAbstract(it.method) && !Members.isEquals(it.method))
        .toList();
  }
}
