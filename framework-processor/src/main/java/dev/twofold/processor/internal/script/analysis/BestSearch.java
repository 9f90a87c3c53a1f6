package dev.twofold.processor.internal.script.analysis;

import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Stmt;
import java.util.ArrayList;
import java.util.List;

/** Recognises a step of a search for the best element, which ends the same in any order. */
final class BestSearch {
  private BestSearch() {}

  /** Returns the assignments that keep the best so far; none if the statement is no such step. */
  static List<Expr.Assign> assignments(Stmt.If choice, LoopVariables variables, Flows flows) {
    List<Stmt> then = choice.then().flattened();
    List<Expr.Assign> assignments = new ArrayList<>();
    for (Stmt statement : then) {
      if (statement instanceof Stmt.Evaluate effect
          && effect.expression() instanceof Expr.Assign assign
          && !variables.isOwned(assign.target())
          && choice.test().contains(assign.target()::equals)) {
        assignments.add(assign);
      }
    }
    if (choice.otherwise() != null || assignments.size() < then.size()) {
      return List.of();
    }
    boolean keepsValue =
        assignments.size() == 1
            && flows.of(assignments.get(0).value()).isEmpty()
            && keepsExtreme(choice.test(), assignments.get(0));
    boolean breaksTies =
        assignments.stream()
            .anyMatch(it -> variables.isKey(it.value()) && comparesKeys(choice.test(), it));
    return keepsValue || breaksTies ? assignments : List.of();
  }

  /** As in {@code if (x > best) best = x}, however the test is spelled. */
  private static boolean keepsExtreme(Expr test, Expr.Assign assign) {
    Expr value = Accumulation.plain(assign.value());
    return test.contains(value::equals)
        && test.contains(BestSearch::isOrdering)
        && hasOnly(test, List.of(assign.target(), value));
  }

  private static boolean comparesKeys(Expr test, Expr.Assign assign) {
    return test.contains(node ->
        node instanceof Expr.Call call
            && call.row().name().equals("compareTo")
            && call.contains(assign.target()::equals)
            && call.contains(Accumulation.plain(assign.value())::equals));
  }

  private static boolean isOrdering(Node node) {
    return (node instanceof Expr.Binary test && test.operator().symbol().matches("[<>]=?"))
        || (node instanceof Expr.Call call && call.row().name().matches("isAfter|isBefore"));
  }

  private static boolean hasOnly(Node node, List<Expr> allowed) {
    return allowed.contains(node)
        || node instanceof Expr.Literal
        || (!node.children().isEmpty()
            && node.children().stream().allMatch(it -> hasOnly(it, allowed)));
  }
}
