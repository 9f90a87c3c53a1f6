package dev.twofold.processor.internal.script.frontend;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.DefaultCaseLabelTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.PatternCaseLabelTree;
import com.sun.source.tree.PatternTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Label;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Lowers both forms of {@code switch}, with constants or with patterns. */
final class Switches {
  /** A longer chain of conditions reads worse than a switch, and nests too deep for the engine. */
  private static final int LONGEST_CHAIN = 6;

  private final Body body;

  Switches(Body body) {
    this.body = body;
  }

  Stmt statement(SwitchTree tree) {
    Expr selector = selector(tree.getExpression(), tree.getCases());
    return body.jumps().inSwitch(label -> lower(label, selector, tree.getCases(), false));
  }

  Expr expression(SwitchExpressionTree tree, Type type) {
    List<? extends CaseTree> cases = tree.getCases();
    Expr selector = selector(tree.getExpression(), cases);
    if (cases.size() <= LONGEST_CHAIN
        && cases.stream().allMatch(each -> each.getBody() instanceof ExpressionTree)) {
      IntFunction<Expr> arm = i -> body.expression((ExpressionTree) cases.get(i).getBody(), type);
      return Exprs.let(selector, value -> chain(type, value, cases, arm, noMatch(type)));
    }
    // Nothing can jump out of a switch expression, so in a function of its own yield is return.
    Stmt choice = new Switches(body.nested(type)).lower(new Label("choice"), selector, cases, true);
    boolean hasDefault = cases.stream().anyMatch(Switches::isDefault);
    return Exprs.run(
        type, hasDefault ? choice : Stmt.Block.of(choice, new Stmt.Return(noMatch(type))));
  }

  private static boolean isDefault(CaseTree tree) {
    return tree.getLabels().stream().anyMatch(DefaultCaseLabelTree.class::isInstance);
  }

  private static List<PatternTree> patterns(CaseTree tree) {
    return tree.getLabels().stream()
        .filter(PatternCaseLabelTree.class::isInstance)
        .map(label -> ((PatternCaseLabelTree) label).getPattern())
        .toList();
  }

  private static Expr noMatch(Type type) {
    return Expr.Intrinsic.of(type, "$limit(\"a value that matches no case\")");
  }

  private Expr selector(ExpressionTree tree, List<? extends CaseTree> cases) {
    Expr value = body.expression(tree);
    boolean acceptsNull =
        cases.stream()
            .flatMap(each -> each.getExpressions().stream())
            .anyMatch(label -> label.getKind() == Tree.Kind.NULL_LITERAL);
    return acceptsNull ? value : Exprs.nonNull(value);
  }

  private Stmt lower(Label label, Expr selector, List<? extends CaseTree> trees, boolean yields) {
    boolean byNumber =
        body.lowering.isPolymorphic(selector.type())
            || trees.stream().anyMatch(each -> !patterns(each).isEmpty());
    Expr chosen =
        byNumber
            ? Exprs.let(
                selector, it -> chain(Type.INT, it, trees, Expr.Literal::of, Expr.Literal.of(-1)))
            : selector;
    List<Stmt> around = new ArrayList<>();
    List<Stmt.Case> cases = new ArrayList<>();
    for (CaseTree tree : trees) {
      List<Expr> values =
          byNumber
              ? List.of(Expr.Literal.of(cases.size()))
              : tree.getExpressions().stream().map(it -> constant(it, selector.type())).toList();
      List<Stmt> statements =
          tree.getCaseKind() == CaseTree.CaseKind.RULE
              ? rule(tree.getBody(), label, yields)
              : hoistDeclarations(body.statements(tree.getStatements()), around);
      cases.add(new Stmt.Case(values, !byNumber && isDefault(tree), statements));
    }
    around.add(new Stmt.Switch(label, chosen, cases));
    return around.size() == 1 ? around.get(0) : new Stmt.Block(around);
  }

  private List<Stmt> rule(Tree tree, Label label, boolean yields) {
    if (tree instanceof ExpressionTree value) {
      Stmt result = new Stmt.Return(body.expression(value, body.returnType()));
      return List.of(body.lowering.program.locate(result, body.position(tree)));
    }
    Stmt statement = body.statement((StatementTree) tree);
    return yields ? List.of(statement) : List.of(statement, new Stmt.Break(label));
  }

  /** In Java a later case may use a variable whose declaration was jumped over. */
  private List<Stmt> hoistDeclarations(List<Stmt> statements, List<Stmt> around) {
    List<Stmt> rest = new ArrayList<>();
    for (Stmt statement : statements) {
      if (statement instanceof Stmt.Declare declare) {
        around.add(new Stmt.Declare(declare.variable(), null));
        Expr value = declare.value();
        if (value != null) {
          rest.add(new Stmt.Evaluate(new Expr.Assign(declare.variable().read(), value)));
        }
      } else {
        rest.add(statement);
      }
    }
    return rest;
  }

  private Expr constant(ExpressionTree tree, Type selector) {
    boolean isNumber = selector.unboxed().isPrimitive() && tree.getKind() != Tree.Kind.NULL_LITERAL;
    return body.expression(tree, isNumber ? selector.unboxed() : selector);
  }

  private Expr chain(
      Type type, Expr value, List<? extends CaseTree> cases, IntFunction<Expr> arm, Expr noMatch) {
    List<Expr> tests = new ArrayList<>();
    List<Expr> arms = new ArrayList<>();
    Expr result = noMatch;
    for (int i = 0; i < cases.size(); i++) {
      if (isDefault(cases.get(i))) {
        result = arm.apply(i);
      } else {
        tests.add(test(value, cases.get(i)));
        arms.add(arm.apply(i));
      }
    }
    for (int i = tests.size() - 1; i >= 0; i--) {
      result = new Expr.Conditional(type, tests.get(i), arms.get(i), result);
    }
    return result;
  }

  private Expr test(Expr value, CaseTree tree) {
    Expr test = Expr.Literal.FALSE;
    for (ExpressionTree label : tree.getExpressions()) {
      Expr constant = constant(label, value.type());
      boolean isWrapped = constant instanceof Expr.Wrap;
      test =
          Exprs.or(
              test,
              isWrapped
                  ? body.lowering.equality.equal(value, constant)
                  : Exprs.same(value, constant));
    }
    for (Tree pattern : patterns(tree)) {
      test = Exprs.or(test, new Patterns(body).match(value, pattern, false));
    }
    ExpressionTree guard = tree.getGuard();
    return guard == null ? test : Exprs.and(test, body.expression(guard, Type.BOOLEAN));
  }
}
