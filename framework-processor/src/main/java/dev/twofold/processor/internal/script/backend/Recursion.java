package dev.twofold.processor.internal.script.backend;

import com.google.common.collect.Iterables;
import com.google.common.graph.Traverser;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Method;
import dev.twofold.processor.internal.script.tree.Node;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Finds the methods that can call themselves, and so could overflow the engine's stack. */
final class Recursion {
  private final Map<Method, Set<Method>> callees = new HashMap<>();

  boolean isRecursive(Method method) {
    return Iterables.contains(
        Traverser.<Method>forGraph(this::calleesOf).breadthFirst(calleesOf(method)), method);
  }

  private Set<Method> calleesOf(Method method) {
    return callees.computeIfAbsent(method, _ -> collect(method.body(), new LinkedHashSet<>()));
  }

  private static Set<Method> collect(Node node, Set<Method> found) {
    if (node instanceof Expr.Invoke call) {
      found.add(call.method());
    }
    node.children().forEach(child -> collect(child, found));
    return found;
  }
}
