package dev.twofold.processor.internal.script.backend;

import static java.util.Objects.requireNonNull;

import dev.twofold.processor.internal.script.js.Js;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Method;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Stmt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Writes a method that only returns an expression in place of its call, if it is tiny or has no
 * other caller. On the engine a call costs as much as a dozen operators.
 */
final class Inliner {
  // Both count nodes, and keep expressions short enough to read.
  private static final int LARGEST_REPEATED = 24;
  private static final int LARGEST = 100;

  private final CallGraph calls;
  private final Map<Method, Optional<Expr>> results = new HashMap<>();

  Inliner(CallGraph calls) {
    this.calls = calls;
  }

  Js call(Frame frame, Method method, List<Js> arguments) {
    return result(method)
        .map(result -> inline(frame, method, arguments, result))
        .orElseGet(() -> Js.call(frame.script.name(method), arguments));
  }

  /** Returns the expression that a method returns, if it does nothing else. */
  static Optional<Expr> returnedBy(Method method) {
    List<Stmt> statements = method.body().flattened();
    return statements.size() == 1 && statements.getFirst() instanceof Stmt.Return result
        ? Optional.ofNullable(result.value())
        : Optional.empty();
  }

  private static Js inline(Frame frame, Method method, List<Js> arguments, Expr result) {
    List<Js> steps = new ArrayList<>();
    List<Js> values = new ArrayList<>(arguments);
    for (int i = 0; i < values.size(); i++) {
      if (!arguments.get(i).isStableAmong(arguments) || arguments.get(i).isFunction()) {
        values.set(i, frame.temporary(method.parameters().get(i).name()));
        steps.add(Js.assignment(values.get(i), arguments.get(i)));
      }
    }
    IntStream.range(0, values.size())
        .forEach(i -> frame.bind(method.parameters().get(i), values.get(i)));
    steps.add(frame.fromElsewhere(method.body().flattened().getFirst(), result));
    return Js.sequence(steps);
  }

  private Optional<Expr> result(Method method) {
    if (!results.containsKey(method)) {
      int largest = calls.isCalledOnce(method) ? LARGEST : LARGEST_REPEATED;
      results.put(
          method,
          returnedBy(method)
              .filter(it -> !calls.isRecursive(method) && !it.contains(Inliner::needsOwnVariables))
              .filter(it -> size(it) <= largest));
    }
    return requireNonNull(results.get(method));
  }

  private static boolean needsOwnVariables(Node node) {
    return node instanceof Expr.Lambda || node instanceof Expr.Assign;
  }

  private int size(Node node) {
    int inlined =
        node instanceof Expr.Invoke call ? result(call.method()).map(this::size).orElse(0) : 0;
    return 1 + inlined + node.children().stream().mapToInt(this::size).sum();
  }
}
