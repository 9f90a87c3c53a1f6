package dev.twofold.processor.internal.script.backend;

import dev.twofold.processor.internal.script.js.Js;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Writes a call's operands. Java evaluates all of them before a null among them is noticed, which
 * only a script that catches exceptions can tell.
 */
final class Arguments {
  /** The script's feature of having a {@code try} statement. */
  static final String CATCHES = "catches";

  private Arguments() {}

  static Js pass(Frame frame, List<Expr> operands, Function<List<Js>, Js> call) {
    if (!frame.script.features.contains(CATCHES) || !checksBeforeAnEffect(operands)) {
      return call.apply(frame.js(operands));
    }
    List<Js> steps = new ArrayList<>();
    List<Js> values = new ArrayList<>();
    for (Expr operand : operands) {
      Js value = frame.js(operand instanceof Expr.NonNull checked ? checked.operand() : operand);
      if (value.cost() != Js.Cost.CONSTANT) {
        Js name = frame.temporary("value");
        steps.add(Js.assignment(name, value));
        value = name;
      }
      values.add(operand instanceof Expr.NonNull ? frame.fill("{0} ?? $null()", value) : value);
    }
    steps.add(call.apply(values));
    return Js.sequence(steps);
  }

  private static boolean checksBeforeAnEffect(List<Expr> operands) {
    // A receiver has no check of its own where reading its member fails on null.
    boolean mayFailAtOnce = !operands.isEmpty() && !Exprs.isNeverNull(operands.get(0));
    return operands.stream()
        .dropWhile(operand -> !mayFailAtOnce && !(operand instanceof Expr.NonNull))
        .skip(1)
        .anyMatch(operand -> !Exprs.isRepeatable(operand));
  }
}
