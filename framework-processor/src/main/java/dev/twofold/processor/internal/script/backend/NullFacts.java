package dev.twofold.processor.internal.script.backend;

import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Operator;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the tests around the code that is being written have shown not to be null. */
final class NullFacts {
  private final Predicate<Expr> neverChanges;
  private final List<Expr> present = new ArrayList<>();

  NullFacts(Predicate<Expr> neverChanges) {
    this.neverChanges = neverChanges;
  }

  boolean isPresent(Expr value) {
    Expr bare = Exprs.bare(value);
    return present.contains(bare)
        || (bare instanceof Expr.Invoke call
            && Inliner.returnedBy(call.method()).filter(Exprs::isNeverNull).isPresent());
  }

  /** Writes code that runs only after a test has had an outcome. */
  <T> T given(Expr test, boolean outcome, Node code, Supplier<T> write) {
    int size = present.size();
    shownBy(test, outcome)
        .filter(it -> neverChanges.test(it) || (isCalm(test) && isCalm(code)))
        .forEach(present::add);
    T result = write.get();
    present.subList(size, present.size()).clear();
    return result;
  }

  private static Stream<Expr> shownBy(Expr test, boolean outcome) {
    return switch (test) {
      case Expr.Not(Expr operand) -> shownBy(operand, !outcome);
      case Expr.Binary(Operator operator, Expr left, Expr right)
          when operator == (outcome ? Operator.AND_THEN : Operator.OR_ELSE) ->
          Stream.concat(shownBy(left, outcome), shownBy(right, outcome));
      case Expr.Binary(Operator operator, Expr left, Expr.Literal right)
          when operator == (outcome ? Operator.NOT_SAME : Operator.SAME) && right.value() == null ->
          Stream.of(Exprs.bare(left)).filter(Exprs::isRepeatable);
      default -> Stream.empty();
    };
  }

  /** Returns whether code can assign nothing. A collection or a function may run other code. */
  private static boolean isCalm(Node code) {
    return !code.contains(node ->
        switch (node) {
          case Expr.Assign _, Expr.Invoke _, Expr.Apply _, Expr.Lambda _, Stmt.ForEach _ -> true;
          case Expr.Call call -> !call.operands().stream().allMatch(it -> isValue(it.type()));
          default -> false;
        });
  }

  private static boolean isValue(Type type) {
    return type.unboxed().isPrimitive()
        || type.equals(Type.STRING)
        || type.name().matches("java\\.(time|math)\\.\\w+");
  }
}
