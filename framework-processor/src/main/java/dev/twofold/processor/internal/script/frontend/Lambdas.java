package dev.twofold.processor.internal.script.frontend;

import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.script.tree.Variable;
import java.util.List;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;

/** Lowers lambdas, method references and the anonymous classes that could have been lambdas. */
final class Lambdas {
  private final Body body;

  Lambdas(Body body) {
    this.body = body;
  }

  /** Makes a function that keeps a value, which is computed now and must not be null. */
  static Expr capturing(Type type, Expr value, Function<Expr, Expr> function) {
    if (value instanceof Expr.Local local && local.variable().name().equals("self")) {
      return Exprs.retype(type, function.apply(value));
    }
    Variable kept = Variable.neverNull("target", value.type());
    Expr maker =
        new Expr.Lambda(Type.OPAQUE, List.of(kept), new Stmt.Return(function.apply(kept.read())));
    return new Expr.Apply(type, maker, List.of(Exprs.nonNull(value)));
  }

  Expr lambda(LambdaExpressionTree tree) {
    return function(body.type(tree), tree.getParameters(), tree.getBody());
  }

  Expr anonymous(NewClassTree tree) {
    Type type = body.type(tree.getIdentifier());
    List<? extends Tree> members =
        tree.getClassBody().getMembers().stream()
            .filter(it ->
                !(it instanceof MethodTree method && method.getName().contentEquals("<init>")))
            .toList();
    if (Descriptor.isFunctional(type)
        && members.size() == 1
        && members.get(0) instanceof MethodTree method) {
      return function(type, method.getParameters(), method.getBody());
    }
    throw Refusal.syntax("an anonymous class", "Use a lambda, a record or a static nested class.");
  }

  private Expr function(Type type, List<? extends VariableTree> parameterTrees, Tree code) {
    Type result = Descriptor.of(type).result();
    Body inner = body.nested(result);
    List<Variable> parameters = parameterTrees.stream().map(inner::declare).toList();
    Stmt statement;
    if (code instanceof ExpressionTree value) {
      statement =
          result.equals(Type.VOID)
              ? new Stmt.Evaluate(new Statements(inner).effect(value))
              : new Stmt.Return(inner.expression(value, result));
      body.lowering.program.locate(statement, body.position(code));
    } else {
      statement = inner.statement((StatementTree) code);
    }
    return new Expr.Lambda(type, parameters, statement);
  }

  Expr reference(MemberReferenceTree tree) {
    Type type = body.type(tree);
    Descriptor descriptor = Descriptor.of(type);
    ExpressionTree qualifier = tree.getQualifierExpression();
    Calls calls = body.lowering.calls;
    boolean creates = tree.getMode() == MemberReferenceTree.ReferenceMode.NEW;
    if (creates && body.type(qualifier).isArray()) {
      return typed(type, descriptor, sizes -> Expressions.emptyArray(body.type(qualifier), sizes));
    }
    ExecutableElement member = body.element(tree, ExecutableElement.class);
    if (creates || Members.isStatic(member)) {
      return typed(
          type, descriptor, arguments -> calls.call(null, member, arguments, descriptor.result()));
    } else if (namesType(qualifier)) {
      return typed(
          type,
          descriptor,
          all -> calls.call(all.get(0), member, all.subList(1, all.size()), descriptor.result()));
    } else if (qualifier instanceof IdentifierTree name && name.getName().contentEquals("super")) {
      throw Refusal.syntax("a reference to a method of super", "Write a lambda.");
    }
    return capturing(
        type,
        body.expression(qualifier),
        receiver ->
            typed(
                type,
                descriptor,
                arguments -> calls.call(receiver, member, arguments, descriptor.result())));
  }

  private boolean namesType(ExpressionTree tree) {
    Element element = body.findElement(tree);
    return tree instanceof ArrayTypeTree
        || element instanceof TypeElement
        || element instanceof TypeParameterElement;
  }

  private Expr typed(Type type, Descriptor descriptor, Function<List<Expr>, Expr> call) {
    Expr.Lambda lambda =
        Exprs.lambda(
            descriptor.parameters(),
            arguments ->
                body.lowering.conversions.convert(call.apply(arguments), descriptor.result()));
    return new Expr.Lambda(type, lambda.parameters(), lambda.body());
  }
}
