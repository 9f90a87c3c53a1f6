package dev.twofold.processor.internal.script.frontend;

import dev.twofold.processor.internal.script.tree.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Works out what type variables stand for, from the types that javac has already settled. */
final class Inference {
  private final Lowering lowering;
  private final Map<Element, Type> found;
  private final Map<Type, Element> unknowns = new HashMap<>();
  private final Map<Element, Type> pattern;

  Inference(Lowering lowering, Map<Element, Type> known, List<? extends Element> variables) {
    this.lowering = lowering;
    this.found = new HashMap<>(known);
    this.pattern = new HashMap<>(known);
    for (Element variable : variables) {
      Type unknown = Type.named("?" + unknowns.size());
      unknowns.put(unknown, variable);
      pattern.put(variable, unknown);
    }
  }

  /** Keeps a value's own type arguments where it is declared with wildcards. */
  static Type refine(TypeMirror declared, Type type, Type actual) {
    boolean isWild =
        declared instanceof DeclaredType named
            && named.getTypeArguments().stream().anyMatch(it -> it.getKind() == TypeKind.WILDCARD);
    Type seen = isWild && type.isContainer() ? actual.as(type.name()) : null;
    return seen == null ? type : seen;
  }

  /** Learns from one declared type and what it turned out to be. The first evidence wins. */
  void match(TypeMirror declared, Type actual) {
    match(Type.of(declared, pattern), actual);
  }

  Map<Element, Type> bindings() {
    return found;
  }

  private void match(Type declared, Type actual) {
    Element variable = unknowns.get(declared);
    if (variable != null) {
      if (!actual.equals(Type.NULL) && !actual.equals(Type.VOID) && !actual.equals(Type.OPAQUE)) {
        found.putIfAbsent(variable, lowering.declared(actual));
      }
      return;
    }
    Type lifted = actual.as(declared.name());
    Type left = lifted == null ? declared.as(actual.name()) : declared;
    Type right = lifted == null ? actual : lifted;
    for (int i = 0; left != null && i < left.arguments().size(); i++) {
      match(left.argument(i), right.argument(i));
    }
  }
}
