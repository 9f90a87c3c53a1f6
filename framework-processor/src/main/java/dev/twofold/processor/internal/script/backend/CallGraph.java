package dev.twofold.processor.internal.script.backend;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.graph.Traverser;
import dev.twofold.processor.internal.script.tree.Constant;
import dev.twofold.processor.internal.script.tree.EntryPoints;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Method;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Program;
import dev.twofold.processor.internal.script.tree.Storage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which methods call which, and from how many places. */
final class CallGraph {
  private final Map<Method, Set<Method>> callees = new HashMap<>();
  private final Multiset<Method> calls = HashMultiset.create();

  CallGraph(
      Program program, EntryPoints entries, Plan plan, Storage state, @Nullable Storage shared) {
    roots(program, entries, plan, state, shared).forEach(root -> visit(root, new HashSet<>()));
  }

  /** Lists the expressions outside methods, each as often as the callbacks have it. */
  private static List<Expr> roots(
      Program program, EntryPoints entries, Plan plan, Storage state, @Nullable Storage shared) {
    List<Expr> roots = new ArrayList<>(program.constants().stream().map(Constant::value).toList());
    Stream.of(entries.initial(), entries.initialShared(), entries.result())
        .filter(Objects::nonNull)
        .forEach(roots::add);
    entries.routes().forEach(route -> Stream.ofNullable(route.key()).forEach(roots::add));
    for (EntryPoints.Step step : entries.steps()) {
      roots.add(step.call());
      if (plan.startsLazily()) {
        roots.add(entries.initial());
      }
    }
    // Each way out of a callback saves the state.
    for (Storage storage : Stream.of(state, shared).filter(Objects::nonNull).toList()) {
      roots.addAll(Collections.nCopies(2, storage.save()));
      roots.addAll(
          Collections.nCopies(plan.usesAny() ? 1 : entries.routes().size(), storage.load()));
    }
    return roots;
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
