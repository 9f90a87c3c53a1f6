package dev.twofold.processor.internal.script.analysis;

import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells what, in the body of a loop, belongs to the current element and what to all of them. */
final class LoopVariables {
  /** Variables that live for one element. */
  private final Set<Variable> locals = new HashSet<>();

  /** Those whose value no other element has. */
  private final Set<Variable> keys = new HashSet<>();

  /** Those that refer to objects from outside the loop. */
  private final Map<Variable, Expr> aliases = new HashMap<>();

  private Expr.@Nullable Call distinctStep;

  /**
   * @param isKey whether no two elements have the same value here
   */
  void element(Variable variable, boolean isKey) {
    locals.add(variable);
    aliases.remove(variable);
    if (isKey) {
      keys.add(variable);
    }
  }

  /** Notes the call that takes a set's next element. */
  void stepsThroughSet(Expr.Call next) {
    distinctStep = next;
  }

  void declareAllIn(Node body) {
    locals.addAll(Variables.declaredIn(body));
  }

  boolean isLocal(Variable variable) {
    return locals.contains(variable);
  }

  /** Gives a variable its first value. */
  void bind(Variable variable, Expr value, boolean holdsObjects) {
    boolean isKey = isKey(value);
    boolean isAlias = holdsObjects && !isOwned(value);
    keys.remove(variable);
    element(variable, isKey);
    if (isAlias) {
      aliases.put(variable, value);
    }
  }

  /** Gives a variable another value; it may still have the earlier one. */
  void reassign(Variable variable, Expr value, boolean holdsObjects) {
    keys.remove(variable);
    if (holdsObjects && !isOwned(value)) {
      aliases.put(variable, value);
    }
  }

  boolean variesByElement(Node node) {
    Set<Variable> own = Variables.declaredIn(node);
    return node.contains(it ->
        it instanceof Expr.Local local
            && locals.contains(local.variable())
            && !own.contains(local.variable())
            && !isInvariant(local.variable()));
  }

  private boolean isInvariant(Variable local) {
    return aliases.get(local) instanceof Expr.Local outer
        && (!locals.contains(outer.variable()) || isInvariant(outer.variable()));
  }

  boolean isKey(Expr expr) {
    Expr bare = Accumulation.plain(expr);
    if (bare instanceof Expr.Call call) {
      return (call.row().name().equals("getKey") && isKey(call.operands().get(0)))
          || call.equals(distinctStep);
    } else if (bare instanceof Expr.Conditional encoded
        && encoded.then().equals(Expr.Literal.NULL)
        && encoded.otherwise() instanceof Expr.Let let) {
      return isKey(let.value());
    } else if (bare instanceof Expr.Let let) {
      return isKey(let.value()) && isKey(let.body());
    }
    return bare instanceof Expr.Local local && keys.contains(local.variable());
  }

  /** Returns whether an expression's objects belong to the current element, or are new. */
  boolean isOwned(Expr expr) {
    Expr bare = Exprs.bare(expr);
    return switch (bare) {
      case Expr.Local local ->
          locals.contains(local.variable()) && !aliases.containsKey(local.variable());
      case Expr.Call call when call.hasReceiver() -> {
        Expr receiver = call.operands().get(0);
        yield isOwned(receiver)
            || isLoopIterator(receiver)
            || (call.row().has("keyed") && isKey(call.operands().get(1)));
      }
      case Expr.FieldRead _, Expr.ArrayRead _, Expr.Unwrap _ ->
          isOwned((Expr) bare.children().get(0));
      case Expr.Invoke invoke ->
          invoke.method().isConstructor() || invoke.arguments().stream().allMatch(this::isOwned);
      case Expr.Conditional choice -> isOwned(choice.then()) && isOwned(choice.otherwise());
      case Expr.Let let -> isOwned(let.body());
      default -> !(bare instanceof Expr.Global);
    };
  }

  static boolean isLoopIterator(Expr expr) {
    return expr.type().is("java.util.Iterator");
  }

  /** Names a variable, a field of any object, or the elements of an array. */
  Object place(Expr expr) {
    Expr bare = Exprs.bare(expr);
    return switch (bare) {
      case Expr.FieldRead read -> read.field();
      case Expr.ArrayRead read -> contents(read.array());
      case Expr.Call call when call.hasReceiver() ->
          call.row().has("view")
              ? place(call.operands().get(0))
              : List.of(place(call.operands().get(0)), "element");
      case Expr.Local local -> {
        Expr alias = aliases.get(local.variable());
        yield alias == null || Variables.mentions(alias, local.variable())
            ? local.variable()
            : place(alias);
      }
      default -> bare;
    };
  }

  Object contents(Expr collection) {
    return List.of(place(collection), "contents");
  }
}
