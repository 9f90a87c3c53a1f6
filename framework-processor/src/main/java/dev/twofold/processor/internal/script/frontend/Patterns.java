package dev.twofold.processor.internal.script.frontend;

import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.DeconstructionPatternTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.Tree;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.script.tree.Variable;
import java.util.List;
import javax.lang.model.element.ExecutableElement;

/** Lowers a pattern to a test that assigns its variables as it passes. */
final class Patterns {
  private final Body body;
  private final Conversions conversions;

  Patterns(Body body) {
    this.body = body;
    this.conversions = body.lowering.conversions;
  }

  Expr instanceOf(InstanceOfTree tree) {
    Expr value = body.expression(tree.getExpression());
    Tree pattern = tree.getPattern();
    return pattern == null
        ? conversions.test(value, unconverted(value, body.type(tree.getType())))
        : Exprs.reuse(value, it -> match(it, pattern, false));
  }

  /**
   * @param value must be repeatable
   * @param isNested whether the pattern is inside a record pattern, where it may match null
   */
  Expr match(Expr value, Tree pattern, boolean isNested) {
    if (pattern instanceof BindingPatternTree binding) {
      Variable variable = body.declare(binding.getVariable(), value);
      Type type = unconverted(value, variable.type());
      boolean isTotal = value.type().isPrimitive() || value.type().is(type.name());
      Expr assign = new Expr.Assign(variable.read(), conversions.narrow(value, type));
      return Exprs.and(
          isTotal && isNested ? Expr.Literal.TRUE : conversions.test(value, type),
          new Expr.Sequence(assign, Expr.Literal.TRUE));
    }
    return pattern instanceof DeconstructionPatternTree record
        ? matchRecord(value, record)
        : Expr.Literal.TRUE;
  }

  /** A primitive pattern that converts its value, and tests whether it fits, is a preview. */
  private static Type unconverted(Expr value, Type type) {
    if ((type.isPrimitive() || value.type().isPrimitive()) && !type.equals(value.type())) {
      throw Refusal.syntax("a pattern that converts a primitive", "Test the range, then cast.");
    }
    return type;
  }

  private Expr matchRecord(Expr value, DeconstructionPatternTree pattern) {
    Type type = body.type(pattern);
    Expr test = conversions.test(value, type);
    List<? extends Tree> parts = pattern.getNestedPatterns();
    for (int i = 0; i < parts.size(); i++) {
      Tree part = parts.get(i);
      ExecutableElement accessor = type.declaration().getRecordComponents().get(i).getAccessor();
      Expr component = body.lowering.calls.call(Exprs.retype(type, value), accessor, List.of());
      test = Exprs.and(test, Exprs.reuse(component, it -> match(it, part, true)));
    }
    return test;
  }
}
