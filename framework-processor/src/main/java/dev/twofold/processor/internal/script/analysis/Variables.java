package dev.twofold.processor.internal.script.analysis;

import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Variable;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Questions about variables. */
final class Variables {
  private Variables() {}

  static Set<Variable> declaredIn(Node root) {
    Set<Variable> declared = new HashSet<>();
    collect(root, declared);
    return declared;
  }

  static boolean mentions(Node node, Variable variable) {
    return node.contains(variable.read()::equals);
  }

  static @Nullable Variable of(Expr expr) {
    return Exprs.bare(expr) instanceof Expr.Local local ? local.variable() : null;
  }

  private static void collect(Node node, Set<Variable> declared) {
    if (node instanceof Stmt.Declare it) {
      declared.add(it.variable());
    } else if (node instanceof Stmt.ForEach it) {
      declared.add(it.variable());
    } else if (node instanceof Stmt.Catch it) {
      declared.add(it.variable());
    } else if (node instanceof Expr.Let it) {
      declared.add(it.variable());
    } else if (node instanceof Expr.Lambda it) {
      declared.addAll(it.parameters());
    } else if (node instanceof Expr.Sequence pattern
        && pattern.second().equals(Expr.Literal.TRUE)
        && pattern.first() instanceof Expr.Assign binding
        && binding.target() instanceof Expr.Local local) {
      declared.add(local.variable());
    }
    node.children().forEach(child -> collect(child, declared));
  }
}
