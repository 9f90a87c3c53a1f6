package dev.twofold.processor.internal.script.frontend;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Operator;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Lowers operators, spelling out the promotions and the hidden casts of compound assignment. */
final class Operators {
  private static final Map<String, Operator> BY_KIND =
      Map.ofEntries(
          entry("PLUS", Operator.ADD),
          entry("MINUS", Operator.SUBTRACT),
          entry("MULTIPLY", Operator.MULTIPLY),
          entry("DIVIDE", Operator.DIVIDE),
          entry("REMAINDER", Operator.REMAINDER),
          entry("AND", Operator.AND),
          entry("OR", Operator.OR),
          entry("XOR", Operator.XOR),
          entry("LEFT_SHIFT", Operator.SHIFT_LEFT),
          entry("RIGHT_SHIFT", Operator.SHIFT_RIGHT),
          entry("UNSIGNED_RIGHT_SHIFT", Operator.SHIFT_RIGHT_UNSIGNED),
          entry("LESS_THAN", Operator.LESS),
          entry("LESS_THAN_EQUAL", Operator.LESS_OR_EQUAL),
          entry("GREATER_THAN", Operator.GREATER),
          entry("GREATER_THAN_EQUAL", Operator.GREATER_OR_EQUAL),
          entry("EQUAL_TO", Operator.SAME),
          entry("NOT_EQUAL_TO", Operator.NOT_SAME),
          entry("CONDITIONAL_AND", Operator.AND_THEN),
          entry("CONDITIONAL_OR", Operator.OR_ELSE));

  private final Body body;
  private final Conversions conversions;

  Operators(Body body) {
    this.body = body;
    this.conversions = body.lowering.conversions;
  }

  Expr binary(BinaryTree tree) {
    Expr left = body.expression(tree.getLeftOperand());
    return apply(operator(tree), left, body.expression(tree.getRightOperand()), body.type(tree));
  }

  Expr unary(UnaryTree tree) {
    return switch (tree.getKind()) {
      case LOGICAL_COMPLEMENT -> new Expr.Not(body.expression(tree.getExpression(), Type.BOOLEAN));
      case UNARY_PLUS -> promotedOperand(tree);
      case UNARY_MINUS -> Folding.negate(promotedOperand(tree));
      case BITWISE_COMPLEMENT -> {
        Expr operand = promotedOperand(tree);
        yield new Expr.Binary(
            Operator.XOR, operand, conversions.convert(Expr.Literal.of(-1), operand.type()));
      }
      default -> step(tree, true);
    };
  }

  /** Lowers {@code ++} and {@code --}. */
  Expr step(UnaryTree tree, boolean valueIsUsed) {
    String kind = tree.getKind().name();
    Operator operator = kind.endsWith("INCREMENT") ? Operator.ADD : Operator.SUBTRACT;
    Expr one = Expr.Literal.of(1);
    return update(
        tree.getExpression(),
        target ->
            valueIsUsed && kind.startsWith("POSTFIX")
                ? Exprs.let(
                    target, old -> new Expr.Sequence(assign(target, operator, old, one), old))
                : assign(target, operator, target, one));
  }

  Expr compound(CompoundAssignmentTree tree) {
    return update(
        tree.getVariable(),
        target -> assign(target, operator(tree), target, body.expression(tree.getExpression())));
  }

  private static Operator operator(Tree tree) {
    return requireNonNull(BY_KIND.get(tree.getKind().name().replace("_ASSIGNMENT", "")));
  }

  private Expr promotedOperand(UnaryTree tree) {
    return body.expression(tree.getExpression(), body.type(tree));
  }

  /** Gives a target that can be both read and written, with its parts computed once. */
  private Expr update(ExpressionTree tree, UnaryOperator<Expr> change) {
    Expr target = new Expressions(body).target(tree);
    if (target instanceof Expr.FieldRead read) {
      body.lowering.program.readFields().add(read.field().id());
      UnaryOperator<Expr> on =
          owner -> change.apply(new Expr.FieldRead(read.type(), owner, read.field()));
      return Exprs.isRepeatable(read.target())
          ? on.apply(read.target())
          : Exprs.let(read.target(), on);
    } else if (target instanceof Expr.ArrayRead read) {
      return Exprs.reuse(
          read.array(),
          read.index(),
          (array, index) -> change.apply(new Expr.ArrayRead(read.type(), array, index)));
    }
    return change.apply(target);
  }

  private Expr assign(Expr target, Operator operator, Expr left, Expr right) {
    Type type = target.type();
    Expr result = apply(operator, left, right, type.unboxed().isPrimitive() ? type : Type.STRING);
    return new Expr.Assign(
        target, conversions.convert(conversions.convert(result, type.unboxed()), type));
  }

  private Expr apply(Operator operator, Expr left, Expr right, Type resultType) {
    if (resultType.equals(Type.STRING)) {
      return body.lowering.texts.concat(List.of(left, right));
    } else if (left.type().equals(Type.OPAQUE) || right.type().equals(Type.OPAQUE)) {
      throw new Type.Unresolved();
    } else if (operator.isShift()) {
      Expr value = conversions.convert(left, promoted(left.type(), Type.INT));
      Expr distance =
          conversions.convert(conversions.convert(right, right.type().unboxed()), Type.INT);
      return new Expr.Binary(operator, value, distance);
    }
    boolean comparesIdentity = operator == Operator.SAME || operator == Operator.NOT_SAME;
    if (comparesIdentity && !left.type().isPrimitive() && !right.type().isPrimitive()) {
      return identity(operator, left, right);
    }
    Type type = promoted(left.type(), right.type());
    // Characters are strings of one unit, which compare as their codes do.
    if (operator.givesBoolean()
        && left.type().unboxed().equals(Type.CHAR)
        && right.type().unboxed().equals(Type.CHAR)) {
      type = Type.CHAR;
    }
    return Folding.binary(
        operator, conversions.convert(left, type), conversions.convert(right, type));
  }

  private Expr identity(Operator operator, Expr left, Expr right) {
    boolean testsNull = left.type().equals(Type.NULL) || right.type().equals(Type.NULL);
    for (Type type : List.of(left.type(), right.type())) {
      if (type.isOptional()) {
        throw Refusal.syntax("== on an Optional", "Use isPresent(), isEmpty() or equals.");
      } else if (!testsNull
          && !hasIdentity(type)
          && !isObjectAgainstOwn(left.type(), right.type())) {
        throw new Refusal(Message.IDENTITY_COMPARISON, type);
      }
    }
    if (!testsNull && left.type().isEnum() != right.type().isEnum()) {
      Expr equal = body.lowering.equality.equal(left, right);
      return operator == Operator.SAME ? equal : new Expr.Not(equal);
    }
    return new Expr.Binary(operator, left, right);
  }

  /** As in the first line of most {@code equals} methods. */
  private static boolean isObjectAgainstOwn(Type left, Type right) {
    return (left.isOpen() && right.isUser()) || (left.isUser() && right.isOpen());
  }

  private static boolean hasIdentity(Type type) {
    return type.isUser()
        || type.isEnum()
        || type.isContainer()
        || Set.of("java.lang.Boolean", "java.lang.Class", "java.lang.StringBuilder")
            .contains(type.name());
  }

  private static Type promoted(Type left, Type right) {
    List<Type> both = List.of(left.unboxed(), right.unboxed());
    return Stream.of(Type.BOOLEAN, Type.DOUBLE, Type.FLOAT, Type.LONG)
        .filter(both::contains)
        .findFirst()
        .orElse(Type.INT);
  }
}
