package dev.twofold.processor.internal.script.analysis;

import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Stmt;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Finds lists that are sorted after they are filled, before anything looks at them. */
final class SortedLater {
  private final CodeIndex code;
  private final IdentityHashMap<Node, Set<Site>> sortedAfter = new IdentityHashMap<>();

  SortedLater(CodeIndex code, Flows flows) {
    this.code = code;
    for (Stmt.Block block : code.all(Stmt.Block.class)) {
      List<Stmt> statements = block.statements();
      for (int i = 0; i < statements.size(); i++) {
        if (statements.get(i) instanceof Stmt.Evaluate statement
            && Exprs.bare(statement.expression()) instanceof Expr.Call sort
            && sort.row().has("sorts")
            && sort.row().has("mutates")) {
          Expr list = Exprs.bare(sort.operands().get(0));
          for (int j = i - 1; j >= 0 && onlyFills(statements.get(j), list); j--) {
            for (Node node : code.reach(statements.get(j))) {
              sortedAfter.computeIfAbsent(node, _ -> new HashSet<>()).addAll(flows.of(list));
            }
          }
        }
      }
    }
  }

  boolean covers(Flows.OrderEdge edge) {
    return sortedAfter.getOrDefault(edge.node(), Set.of()).contains(edge.target());
  }

  private boolean onlyFills(Node node, Expr list) {
    boolean ignoresOrder =
        (node instanceof Expr.Assign assign && assign.target().equals(list))
            || (node instanceof Expr.Call call
                && !call.operands().isEmpty()
                && Exprs.bare(call.operands().get(0)).equals(list)
                && !call.row().has("ordered")
                && !call.type().isContainer()
                && !call.row().name().equals("forEach"));
    return !node.equals(list)
        && !(node instanceof Stmt.Return)
        && code.children(node).stream()
            .skip(ignoresOrder ? 1 : 0)
            .allMatch(child ->
                child instanceof Expr.Lambda lambda
                    ? fillsInside(lambda, list)
                    : onlyFills(child, list));
  }

  /** A lambda's return leaves only the lambda. */
  private boolean fillsInside(Expr.Lambda lambda, Expr list) {
    Node inside =
        lambda.body() instanceof Stmt.Return result && result.value() != null
            ? result.value()
            : lambda.body();
    return !lambda.contains(list::equals) || onlyFills(inside, list);
  }
}
