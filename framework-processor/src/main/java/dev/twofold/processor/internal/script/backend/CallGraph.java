package dev.twofold.processor.internal.script.backend;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.graph.Traverser;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Method;
import dev.twofold.processor.internal.script.tree.Node;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which methods call which, and from how many places. */
final class CallGraph {
  private final Map<Method, Set<Method>> callees = new HashMap<>();
  private final Multiset<Method> calls = HashMultiset.create();

  /** Takes the code outside methods, each piece as often as the script has it. */
  CallGraph(List<Expr> roots) {
    roots.forEach(root -> visit(root, new HashSet<>()));
  }

  boolean isRecursive(Method method) {
    return Iterables.contains(
        Traverser.<Method>forGraph(this::calleesOf).breadthFirst(calleesOf(method)), method);
  }

  boolean isCalledOnce(Method method) {
    return calls.count(method) == 1;
  }

  private Set<Method> calleesOf(Method method) {
    return requireNonNull(callees.get(method));
  }

  private void visit(Node node, Set<Method> found) {
    if (node instanceof Expr.Invoke call) {
      Method method = call.method();
      found.add(method);
      calls.add(method);
      if (callees.putIfAbsent(method, new HashSet<>()) == null) {
        visit(method.body(), calleesOf(method));
      }
    }
    node.children().forEach(child -> visit(child, found));
  }
}
