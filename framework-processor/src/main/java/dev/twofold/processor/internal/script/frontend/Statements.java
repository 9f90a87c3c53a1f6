package dev.twofold.processor.internal.script.frontend;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.UnionTypeTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.tree.YieldTree;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Label;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.script.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lowers statements. */
final class Statements {
  private final Body body;

  Statements(Body body) {
    this.body = body;
  }

  Stmt lower(StatementTree tree) {
    return lower(tree, null);
  }

  private Stmt lower(StatementTree tree, @Nullable String label) {
    return switch (tree.getKind()) {
      case BLOCK -> new Stmt.Block(body.statements(((BlockTree) tree).getStatements()));
      case EMPTY_STATEMENT, CLASS, RECORD, ENUM, INTERFACE -> Stmt.Block.of();
      case VARIABLE -> declaration((VariableTree) tree);
      case EXPRESSION_STATEMENT ->
          new Stmt.Evaluate(effect(((ExpressionStatementTree) tree).getExpression()));
      case IF -> condition((IfTree) tree);
      case WHILE_LOOP, DO_WHILE_LOOP, FOR_LOOP, ENHANCED_FOR_LOOP ->
          body.jumps().inLoop(label, target -> loop(tree, target));
      case LABELED_STATEMENT -> labelled((LabeledStatementTree) tree);
      case SWITCH -> new Switches(body).statement((SwitchTree) tree);
      case BREAK -> body.jumps().breakOut(((BreakTree) tree).getLabel());
      case CONTINUE -> body.jumps().continueWith(((ContinueTree) tree).getLabel());
      case RETURN -> result(((ReturnTree) tree).getExpression());
      case YIELD -> result(((YieldTree) tree).getValue());
      case THROW -> raise(((ThrowTree) tree).getExpression());
      case TRY -> attempt((TryTree) tree);
      case SYNCHRONIZED -> body.statement(((SynchronizedTree) tree).getBlock());
      case ASSERT ->
          throw Refusal.syntax(
              "assert, which only some JVMs check", "Test the condition and throw an exception.");
      default ->
          throw Refusal.syntax("this statement", "Write it in Java 25, without preview features.");
    };
  }

  /** Lowers an expression whose value is not used. */
  Expr effect(ExpressionTree tree) {
    return tree instanceof UnaryTree step
        ? body.at(tree, () -> new Operators(body).step(step, false))
        : body.expression(tree);
  }

  private Stmt result(@Nullable ExpressionTree value) {
    if (value != null) {
      return new Stmt.Return(body.expression(value, body.returnType()));
    }
    // A constructor is lowered to a function that returns its object.
    Variable self = body.self();
    return new Stmt.Return(
        self == null || body.returnType().equals(Type.VOID) ? null : self.read());
  }

  private Stmt raise(ExpressionTree tree) {
    Expr exception = body.expression(tree);
    return new Stmt.Throw(tree instanceof NewClassTree ? exception : Exprs.nonNull(exception));
  }

  private Stmt declaration(VariableTree tree) {
    ExpressionTree initialiser = tree.getInitializer();
    if (initialiser == null) {
      return new Stmt.Declare(body.declare(tree), null);
    }
    Expr value = body.expression(initialiser);
    Variable variable = body.declare(tree, value);
    return new Stmt.Declare(variable, body.lowering.conversions.convert(value, variable.type()));
  }

  private Stmt condition(IfTree tree) {
    StatementTree otherwise = tree.getElseStatement();
    return new Stmt.If(
        test(tree.getCondition()),
        body.statement(tree.getThenStatement()),
        otherwise == null ? null : body.statement(otherwise));
  }

  private Expr test(@Nullable ExpressionTree tree) {
    return tree == null ? Expr.Literal.TRUE : body.expression(tree, Type.BOOLEAN);
  }

  private Stmt labelled(LabeledStatementTree tree) {
    String name = tree.getLabel().toString();
    StatementTree inner = tree.getStatement();
    return inner.getKind().name().endsWith("_LOOP")
        ? lower(inner, name)
        : body.jumps().inBlock(name, label -> new Stmt.Labelled(label, body.statement(inner)));
  }

  private Stmt loop(StatementTree tree, Label label) {
    return switch (tree) {
      case WhileLoopTree loop -> {
        Expr test = test(loop.getCondition());
        yield new Stmt.Loop(
            label, List.of(), test, List.of(), body.statement(loop.getStatement()), true);
      }
      case DoWhileLoopTree loop -> {
        Stmt repeated = body.statement(loop.getStatement());
        yield new Stmt.Loop(
            label, List.of(), test(loop.getCondition()), List.of(), repeated, false);
      }
      case ForLoopTree loop ->
          new Stmt.Loop(
              label,
              body.statements(loop.getInitializer()),
              test(loop.getCondition()),
              loop.getUpdate().stream().map(step -> effect(step.getExpression())).toList(),
              body.statement(loop.getStatement()),
              true);
      default -> forEach((EnhancedForLoopTree) tree, label);
    };
  }

  private Stmt forEach(EnhancedForLoopTree tree, Label label) {
    Expr source = body.expression(tree.getExpression());
    Variable declared = body.declare(tree.getVariable());
    Stmt repeated = body.statement(tree.getStatement());
    Type elements =
        source.type().isArray() ? source.type() : source.type().as("java.lang.Iterable");
    if (elements == null) {
      throw new Type.Unresolved();
    } else if (source.type().isUser()) {
      throw Refusal.syntax("a loop over your own Iterable", "Loop over the collection inside it.");
    }
    Variable element = new Variable("element", elements.argument(0));
    Expr converted = body.lowering.conversions.convert(element.read(), declared.type());
    boolean isAsIs =
        converted instanceof Expr.Local
            || (converted instanceof Expr.Retype it && it.operand() instanceof Expr.Local);
    return isAsIs
        ? new Stmt.ForEach(label, declared, source, repeated)
        : new Stmt.ForEach(
            label,
            element,
            source,
            new Stmt.Block(
                Stream.concat(
                        Stream.of(new Stmt.Declare(declared, converted)),
                        repeated.flattened().stream())
                    .toList()));
  }

  private Stmt attempt(TryTree tree) {
    if (!tree.getResources().isEmpty()) {
      throw Refusal.syntax(
          "try with resources", "A handler has nothing to close: use a plain try.");
    }
    Stmt guarded = body.statement(tree.getBlock());
    List<Stmt.Catch> catches = new ArrayList<>();
    for (CatchTree clause : tree.getCatches()) {
      Tree caught = clause.getParameter().getType();
      List<? extends Tree> types =
          caught instanceof UnionTypeTree union ? union.getTypeAlternatives() : List.of(caught);
      catches.add(
          new Stmt.Catch(
              body.declare(clause.getParameter()),
              types.stream().map(body::type).toList(),
              body.statement(clause.getBlock())));
    }
    BlockTree cleanup = tree.getFinallyBlock();
    return new Stmt.Try(guarded, catches, cleanup == null ? null : body.statement(cleanup));
  }
}
