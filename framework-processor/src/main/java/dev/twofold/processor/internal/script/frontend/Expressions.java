package dev.twofold.processor.internal.script.frontend;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ErroneousTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Kind;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/** Lowers expressions, handing operators, calls, patterns and lambdas to their own classes. */
final class Expressions {
  private final Body body;
  private final Lowering lowering;

  Expressions(Body body) {
    this.body = body;
    this.lowering = body.lowering;
  }

  Expr lower(ExpressionTree tree) {
    return switch (tree) {
      case LiteralTree it -> new Expr.Literal(body.type(tree), it.getValue());
      case BinaryTree it -> new Operators(body).binary(it);
      case UnaryTree it -> new Operators(body).unary(it);
      case CompoundAssignmentTree it -> new Operators(body).compound(it);
      case ParenthesizedTree it -> body.expression(it.getExpression());
      case IdentifierTree it -> identifier(it);
      case MemberSelectTree it -> select(it);
      case ArrayAccessTree it -> element(it);
      case AssignmentTree it -> assignment(it);
      case ConditionalExpressionTree it -> conditional(it);
      case TypeCastTree it -> cast(it);
      case InstanceOfTree it -> new Patterns(body).instanceOf(it);
      case SwitchExpressionTree it -> choice(it);
      case MethodInvocationTree it -> new Invocations(body).method(it);
      case NewClassTree it -> creation(it);
      case NewArrayTree it -> array(it);
      case LambdaExpressionTree it -> new Lambdas(body).lambda(it);
      case MemberReferenceTree it -> new Lambdas(body).reference(it);
      case ErroneousTree _ -> throw new Type.Unresolved();
      default ->
          throw Refusal.syntax("this expression", "Write it in Java 25, without preview features.");
    };
  }

  /** Lowers the left side of an assignment. */
  Expr target(ExpressionTree tree) {
    if (tree instanceof ParenthesizedTree parenthesized) {
      return target(parenthesized.getExpression());
    } else if (!(tree instanceof ArrayAccessTree)
        && body.findElement(tree) instanceof VariableElement field
        && field.getKind().isField()) {
      if (Members.isStatic(field)) {
        return lowering.statics.target(field);
      }
      return lowering.fields.target(receiver(tree, field), field);
    }
    return lower(tree);
  }

  /** Returns an array of default values, with a size for each of its first dimensions. */
  static Expr emptyArray(Type type, List<Expr> sizes) {
    Type component = type.argument(0);
    if (sizes.size() == 1) {
      List<Expr> operands = List.of(sizes.get(0), Expr.Literal.defaultOf(component));
      return new Expr.Fill(type, Kind.PLAIN, "$newArray({0}, {1})", operands);
    }
    Expr row =
        Exprs.lambda(List.of(), none -> emptyArray(component, sizes.subList(1, sizes.size())));
    return new Expr.Fill(
        type, Kind.PLAIN, "$newArray({0}, null).map({1})", List.of(sizes.get(0), row));
  }

  private Expr identifier(IdentifierTree tree) {
    VariableElement variable = body.element(tree, VariableElement.class);
    if (isSelf(tree.getName())) {
      return body.selfAs(Members.declaring(variable));
    } else if (variable.getConstantValue() != null) {
      return new Expr.Literal(body.type(variable.asType()), variable.getConstantValue());
    }
    return variable.getKind().isField() ? field(tree, variable) : body.read(variable);
  }

  private Expr select(MemberSelectTree tree) {
    if (tree.getIdentifier().contentEquals("class")) {
      return new Expr.Literal(body.type(tree), body.type(tree.getExpression()).name());
    } else if (isSelf(tree.getIdentifier())) {
      return body.selfAs(body.element(tree.getExpression(), TypeElement.class));
    } else if (body.mirror(tree.getExpression()).getKind() == TypeKind.ARRAY) {
      return Expr.Intrinsic.of(Type.INT, "{0}.length", body.expression(tree.getExpression()));
    }
    return field(tree, body.element(tree, VariableElement.class));
  }

  private static boolean isSelf(Name name) {
    return name.contentEquals("this") || name.contentEquals("super");
  }

  private Expr field(ExpressionTree tree, VariableElement field) {
    return Members.isStatic(field)
        ? lowering.statics.read(field)
        : lowering.fields.read(receiver(tree, field), field);
  }

  private Expr receiver(ExpressionTree tree, VariableElement field) {
    return tree instanceof MemberSelectTree select
        ? body.expression(select.getExpression())
        : body.selfAs(Members.declaring(field));
  }

  private Expr creation(NewClassTree tree) {
    if (tree.getEnclosingExpression() != null) {
      throw Refusal.syntax("outer.new", "Make the object in a method of the outer class.");
    }
    Invocations invocations = new Invocations(body);
    ClassTree own = tree.getClassBody();
    // Beside its constructor, a class that could have been a lambda has one member.
    if (own == null
        || (own.getMembers().size() == 2
            && Descriptor.isFunctional(body.type(tree.getIdentifier())))) {
      return invocations.creation(tree);
    }
    ExecutableElement constructor = body.element(tree, ExecutableElement.class);
    return lowering.calls.call(
        lowering.calls.resolveCreation(
            body.type(tree), constructor, invocations.arguments(tree.getArguments())));
  }

  private Expr element(ArrayAccessTree tree) {
    Expr array = body.expression(tree.getExpression());
    return new Expr.ArrayRead(
        array.type().argument(0), array, body.expression(tree.getIndex(), Type.INT));
  }

  private Expr assignment(AssignmentTree tree) {
    Expr target = target(tree.getVariable());
    return new Expr.Assign(target, body.expression(tree.getExpression(), target.type()));
  }

  private Expr conditional(ConditionalExpressionTree tree) {
    Type type = typeOfChoice(tree, List.of(tree.getTrueExpression(), tree.getFalseExpression()));
    return new Expr.Conditional(
        type,
        body.expression(tree.getCondition(), Type.BOOLEAN),
        body.expression(tree.getTrueExpression(), type),
        body.expression(tree.getFalseExpression(), type));
  }

  private Expr choice(SwitchExpressionTree tree) {
    List<Tree> arms =
        tree.getCases().stream()
            .map(CaseTree::getBody)
            .filter(arm -> !(arm instanceof ThrowTree))
            .toList();
    boolean arePlain = !arms.isEmpty() && arms.stream().allMatch(ExpressionTree.class::isInstance);
    return new Switches(body)
        .expression(tree, arePlain ? typeOfChoice(tree, arms) : body.type(tree));
  }

  /** As an argument, a choice gets its parameter's type from javac, which may be only Object. */
  private Type typeOfChoice(Tree choice, List<? extends Tree> arms) {
    Type type = body.type(choice);
    List<Type> ofArms =
        arms.stream().map(arm -> lowering.declared(body.type(arm))).distinct().toList();
    return type.isOpen() && ofArms.size() == 1 && !ofArms.contains(Type.NULL)
        ? ofArms.get(0)
        : type;
  }

  private Expr cast(TypeCastTree tree) {
    Expr value = body.expression(tree.getExpression());
    Type type = Inference.refine(body.mirror(tree.getType()), body.type(tree), value.type());
    return lowering.conversions.convert(value, type);
  }

  private Expr array(NewArrayTree tree) {
    Type type = body.type(tree);
    if (tree.getInitializers() != null) {
      return new Expr.NewArray(
          type,
          tree.getInitializers().stream()
              .map(it -> body.expression(it, type.argument(0)))
              .toList());
    }
    List<Expr> sizes =
        tree.getDimensions().stream().map(it -> body.expression(it, Type.INT)).toList();
    return sized(type, sizes, new ArrayList<>());
  }

  /** Computes every size once, before any row is made. */
  private static Expr sized(Type type, List<Expr> sizes, List<Expr> computed) {
    if (sizes.size() == 1 || computed.size() == sizes.size()) {
      return emptyArray(type, sizes.size() == 1 ? sizes : computed);
    }
    return Exprs.let(
        Expr.Intrinsic.of(Type.INT, "$arraySize({0})", sizes.get(computed.size())),
        size -> {
          computed.add(size);
          return sized(type, sizes, computed);
        });
  }
}
