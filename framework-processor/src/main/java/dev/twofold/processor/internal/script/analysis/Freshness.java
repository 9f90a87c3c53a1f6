package dev.twofold.processor.internal.script.analysis;

import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/** Tells whether a stored value is a new object, and how often one variable is stored. */
final class Freshness {
  private final CodeIndex code;
  private final Set<Node> storedValues;
  private final Map<Variable, List<Expr>> definitions = new HashMap<>();
  private final Map<Variable, Node> scopes = new HashMap<>();

  /**
   * @param storedValues the expressions whose values are put into the state
   */
  Freshness(CodeIndex code, Set<Node> storedValues) {
    this.code = code;
    this.storedValues = storedValues;
    for (Node node : code.nodes()) {
      if (node instanceof Stmt.Declare it && it.value() != null) {
        define(it.variable(), it.value(), code.parent(it));
      } else if (node instanceof Expr.Let it) {
        define(it.variable(), it.value(), it);
      } else if (node instanceof Expr.Assign it && it.target() instanceof Expr.Local local) {
        define(local.variable(), it.value(), null);
      } else if (node instanceof Expr.Invoke it) {
        for (int i = 0; i < it.arguments().size(); i++) {
          define(it.method().parameters().get(i), it.arguments().get(i), it.method().body());
        }
      }
    }
  }

  private void define(Variable variable, Expr value, @Nullable Node scope) {
    definitions.computeIfAbsent(variable, _ -> new ArrayList<>()).add(value);
    if (scope != null) {
      scopes.putIfAbsent(variable, scope);
    }
  }

  List<Expr> definitions(Variable variable) {
    return definitions.getOrDefault(variable, List.of());
  }

  /** Returns whether each evaluation gives an object that has not been stored yet. */
  boolean isFresh(Expr value) {
    return isFresh(value, new HashSet<>());
  }

  private boolean isFresh(Expr value, Set<Object> open) {
    Expr expr = Exprs.bare(value);
    return switch (expr) {
      case Expr.Local local -> {
        Variable variable = local.variable();
        yield !definitions(variable).isEmpty()
            && timesStored(variable, false) <= 1
            && (!open.add(variable)
                || definitions(variable).stream().allMatch(it -> isFresh(it, open)));
      }
      case Expr.Conditional choice ->
          isFresh(choice.then(), open) && isFresh(choice.otherwise(), open);
      case Expr.Let let -> isFresh(let.body(), open);
      case Expr.Invoke invoke ->
          invoke.method().isConstructor()
              || !open.add(invoke.method())
              || returnsFresh(invoke.method().body(), open);
      case Expr.Lambda lambda -> returnsFresh(lambda.body(), open);
      case Expr.Call call -> {
        ExecutableElement member = call.member();
        yield member != null
            && !call.row().has("same")
            && (!(member.getReturnType() instanceof TypeVariable)
                || call.row().name().equals("collect"));
      }
      case Expr.NewObject _, Expr.NewArray _, Expr.Fill _, Expr.Literal _ -> true;
      default -> false;
    };
  }

  /** An object that a method both stores and returns is not fresh for its caller. */
  private boolean returnsFresh(Node body, Set<Object> open) {
    if (body instanceof Stmt.Return result && result.value() != null) {
      Variable variable = Variables.of(result.value());
      return isFresh(result.value(), open)
          && (variable == null || timesStored(variable, false) == 0);
    }
    return body instanceof Expr
        || code.children(body).stream().allMatch(child -> returnsFresh(child, open));
  }

  /**
   * Counts the stores of a variable on the path that has the most.
   *
   * @param onlyIfSure whether a loop counts twice only when nothing can keep it from repeating
   */
  int timesStored(Variable variable, boolean onlyIfSure) {
    return timesStored(variable, onlyIfSure, new HashSet<>());
  }

  private int timesStored(Variable variable, boolean onlyIfSure, Set<Variable> open) {
    Node scope = scopes.get(variable);
    if (scope == null || !open.add(variable)) {
      return onlyIfSure ? 0 : 2;
    }
    int times = count(scope, variable, onlyIfSure, open);
    open.remove(variable);
    return times;
  }

  private int count(Node node, Variable variable, boolean onlyIfSure, Set<Variable> open) {
    if (storedValues.contains(node) && Variables.of((Expr) node) == variable) {
      return 1;
    }
    List<Node> children = code.children(node);
    int[] counts =
        children.stream().mapToInt(child -> count(child, variable, onlyIfSure, open)).toArray();
    int total = IntStream.of(counts).sum() + handedOn(node, variable, onlyIfSure, open);
    return switch (node) {
      case Stmt.If _, Expr.Conditional _, Stmt.Switch _ ->
          counts[0] + IntStream.of(counts).skip(1).max().orElse(0);
      case Stmt.Block _ -> {
        int rest = 0;
        for (int i = counts.length - 1; i >= 0; i--) {
          boolean leaves =
              children.get(i) instanceof Stmt.If choice
                  && choice.then().contains(Freshness::isJump);
          rest = leaves ? Math.max(counts[i], rest) : counts[i] + rest;
        }
        yield rest;
      }
      case Stmt.Loop _, Stmt.ForEach _, Expr.Lambda _ -> {
        boolean isSure =
            !(node instanceof Expr.Lambda)
                && !node.contains(it -> it instanceof Stmt.If || isJump(it));
        yield isSure || !onlyIfSure ? total * 2 : total;
      }
      default -> total;
    };
  }

  /** Counts the stores of the parameters and variables that a node passes a variable to. */
  private int handedOn(Node node, Variable variable, boolean onlyIfSure, Set<Variable> open) {
    if (node instanceof Expr.Invoke invoke) {
      return IntStream.range(0, invoke.arguments().size())
          .filter(i -> Variables.of(invoke.arguments().get(i)) == variable)
          .map(i -> timesStored(invoke.method().parameters().get(i), onlyIfSure, open))
          .sum();
    } else if (node instanceof Stmt.Declare it
        && it.value() != null
        && Variables.of(it.value()) == variable) {
      return timesStored(it.variable(), onlyIfSure, open);
    }
    return node instanceof Expr.Let let && Variables.of(let.value()) == variable
        ? timesStored(let.variable(), onlyIfSure, open)
        : 0;
  }

  private static boolean isJump(Node node) {
    return node instanceof Stmt.Return
        || node instanceof Stmt.Break
        || node instanceof Stmt.Continue
        || node instanceof Stmt.Throw;
  }
}
