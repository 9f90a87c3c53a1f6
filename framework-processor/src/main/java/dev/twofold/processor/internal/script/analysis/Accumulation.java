package dev.twofold.processor.internal.script.analysis;

import static java.util.Map.entry;

import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Method;
import dev.twofold.processor.internal.script.tree.Operator;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Variable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An update whose repeated result does not depend on the order of its operands.
 *
 * @param group updates of one group can be mixed, as adding and subtracting can
 * @param operand what is folded in
 */
record Accumulation(String group, Expr operand) {
  private static final Map<String, String> GROUPS_BY_METHOD =
      Map.ofEntries(
          entry("sum", "+"),
          entry("add", "+"),
          entry("plus", "+"),
          entry("addExact", "+"),
          entry("subtract", "-"),
          entry("minus", "-"),
          entry("subtractExact", "-"),
          entry("multiply", "*"),
          entry("max", "max"),
          entry("min", "min"),
          entry("logicalOr", "|"),
          entry("logicalAnd", "&"));

  /** Recognises {@code total + x} and the like, where the test says what the total is. */
  static @Nullable Accumulation of(Expr value, Predicate<Expr> isTotal) {
    Expr expr = plain(value);
    String symbol = null;
    List<Expr> operands = List.of();
    if (expr instanceof Expr.Binary binary && !binary.type().isFloating()) {
      symbol = binary.operator().symbol().replace("&&", "&").replace("||", "|");
      operands = List.of(binary.left(), binary.right());
      boolean skipsEffects =
          symbol.length() != binary.operator().symbol().length()
              && binary.right().contains(Expr.Assign.class::isInstance);
      symbol = skipsEffects ? null : symbol;
    } else if (expr instanceof Expr.Call call && call.operands().size() == 2 && isExact(call)) {
      symbol = GROUPS_BY_METHOD.get(call.row().name());
      operands = call.operands();
    } else if (expr instanceof Expr.Invoke invoke && adds(invoke.method())) {
      symbol = "+";
      operands = invoke.arguments();
    }
    if (symbol == null || !Set.of("+", "-", "*", "&", "|", "^", "max", "min").contains(symbol)) {
      return null;
    }
    String group = symbol.equals("-") ? "+" : symbol;
    for (int i = 0; i < (symbol.equals("-") ? 1 : 2); i++) {
      Expr other = operands.get(1 - i);
      if (isTotal.test(plain(operands.get(i)))) {
        return new Accumulation(group, other);
      }
      Accumulation inner = of(operands.get(i), isTotal);
      if (inner != null && inner.group.equals(group)) {
        return new Accumulation(group, new Expr.Sequence(inner.operand, other));
      }
    }
    return null;
  }

  /** Returns the group of a function that combines two values in either order, or null. */
  static @Nullable String groupOf(Expr function) {
    if (!(Exprs.bare(function) instanceof Expr.Lambda lambda
        && lambda.parameters().size() == 2
        && lambda.body() instanceof Stmt.Return result
        && result.value() != null)) {
      return null;
    }
    Variable total = lambda.parameters().get(0);
    Variable next = lambda.parameters().get(1);
    Accumulation step = of(result.value(), total.read()::equals);
    if (step == null || Variables.mentions(step.operand, total)) {
      return null;
    }
    boolean isSymmetric =
        of(result.value(), next.read()::equals) != null && plain(step.operand).equals(next.read());
    return isSymmetric || !total.type().equals(next.type()) ? step.group : null;
  }

  /** Looks through boxing and conversions between whole numbers. */
  static Expr plain(Expr expr) {
    Expr bare = Exprs.bare(expr);
    return bare instanceof Expr.Convert convert
            && !convert.type().isFloating()
            && !convert.operand().type().isFloating()
        ? plain(convert.operand())
        : bare;
  }

  /** Recognises a method such as {@code Money.plus}, which adds two values field by field. */
  private static boolean adds(Method method) {
    List<Stmt> statements = method.body().flattened();
    if (method.parameters().size() != 2
        || statements.isEmpty()
        || !(statements.get(statements.size() - 1) instanceof Stmt.Return result
            && result.value() != null)
        || !statements.subList(0, statements.size() - 1).stream()
            .allMatch(Accumulation::onlyThrows)) {
      return false;
    }
    Expr made = Exprs.bare(result.value());
    List<Expr> parts = List.of(made);
    if (made instanceof Expr.NewObject object) {
      parts = object.fields().stream().map(Expr.FieldValue::value).toList();
    } else if (made instanceof Expr.Invoke creation && creation.method().isConstructor()) {
      parts = creation.arguments();
    }
    List<Expr> both = Exprs.read(method.parameters());
    return parts.stream()
            .allMatch(part ->
                sums(part, both)
                    || (plain(part) instanceof Expr.FieldRead kept
                        && kept.target().equals(both.get(0))))
        && parts.stream().anyMatch(part -> sums(part, both));
  }

  private static boolean sums(Expr part, List<Expr> both) {
    Expr sum = plain(part);
    boolean isSum =
        sum instanceof Expr.Binary binary
            ? binary.operator() == Operator.ADD && !binary.type().isFloating()
            : sum instanceof Expr.Call call
                && "+".equals(GROUPS_BY_METHOD.get(call.row().name()))
                && call.operands().size() == 2
                && isExact(call);
    List<Expr> terms =
        isSum ? sum.children().stream().map(it -> plain((Expr) it)).toList() : List.of();
    return isSum
        && (terms.equals(both)
            || (terms.get(0) instanceof Expr.FieldRead ours
                && terms.get(1) instanceof Expr.FieldRead theirs
                && ours.field().equals(theirs.field())
                && List.of(plain(ours.target()), plain(theirs.target())).equals(both)));
  }

  private static boolean onlyThrows(Stmt guard) {
    return guard instanceof Stmt.If
        && guard.contains(Stmt.Throw.class::isInstance)
        && !guard.contains(it -> it instanceof Stmt.Return || it instanceof Expr.Assign);
  }

  private static boolean isExact(Expr.Call call) {
    boolean picks = call.row().name().equals("max") || call.row().name().equals("min");
    return !call.row().has("mutates")
        && !call.operands().get(0).type().isContainer()
        && (picks || !call.type().unboxed().isFloating())
        && (picks
            || call.operands()
                .get(0)
                .type()
                .unboxed()
                .equals(call.operands().get(1).type().unboxed()));
  }
}
