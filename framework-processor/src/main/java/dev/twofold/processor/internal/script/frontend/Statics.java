package dev.twofold.processor.internal.script.frontend;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.tree.Constant;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;

/** Lowers static fields to constants, which a script computes as it loads. */
final class Statics {
  private static final Pattern CHANGING_METHOD =
      Pattern.compile(
          "(add|put|remove|retain|set|compute|merge|replace|clear|offer|poll|push|pop|sort).*");

  private final Lowering lowering;
  private final Map<Object, Constant> constants = new HashMap<>();
  private final Set<Tree> loweredBlocks = new HashSet<>();

  Statics(Lowering lowering) {
    this.lowering = lowering;
  }

  Expr read(VariableElement field) {
    Type type = Type.of(field.asType());
    if (field.getConstantValue() != null) {
      return new Expr.Literal(type, field.getConstantValue());
    } else if (field.getKind() == ElementKind.ENUM_CONSTANT) {
      return lowering.enums.constant(type, Members.name(field));
    }
    return Members.owner(field).isUser() ? target(field) : lowering.library.field(field);
  }

  /** Only a static block can assign to the result, since the field is final. */
  Expr target(VariableElement field) {
    Constant known = constants.get(field);
    if (known != null) {
      return new Expr.Global(known);
    }
    TreePath path = lowering.source(field);
    if (!field.getModifiers().contains(Modifier.FINAL)
        || (path != null && isChangedByMethod(field, path))) {
      throw new Refusal(Message.MUTABLE_STATIC, Members.describe(field));
    } else if (path == null) {
      throw new Refusal(Message.NO_BODY, Members.describe(field));
    }
    Type type = Type.of(field.asType());
    ExpressionTree initialiser = ((VariableTree) path.getLeaf()).getInitializer();
    Body body = new Body(lowering, path.getParentPath(), Map.of(), null, Type.VOID);
    Expr global =
        define(
            field,
            Members.name(field),
            type,
            () ->
                initialiser == null
                    ? Expr.Intrinsic.of(type, "{0}", Expr.Literal.defaultOf(type))
                    : body.expression(initialiser, type));
    for (Tree member : ((ClassTree) path.getParentPath().getLeaf()).getMembers()) {
      if (member instanceof BlockTree block
          && block.isStatic()
          && mentions(body, block, field)
          && loweredBlocks.add(block)) {
        define(block, "staticBlock", Type.VOID, () -> Exprs.run(Type.VOID, body.statement(block)));
      }
    }
    return global;
  }

  /** Keeps JavaScript that is costly to evaluate, such as a pattern, in a constant. */
  Expr hoist(String name, String code) {
    // The code goes in as an operand-free template, in which a brace is not a hole.
    return define(code, name, Type.OPAQUE, () -> Expr.Intrinsic.of(Type.OPAQUE, code));
  }

  /** Returns the constant for a key, after defining it if it is new. */
  Expr define(Object key, String name, Type type, Supplier<Expr> value) {
    Constant constant = constants.get(key);
    if (constant == null) {
      constant = new Constant(name, type);
      constant.define(Expr.Intrinsic.of(type, "null"));
      constants.put(key, constant);
      try {
        constant.define(value.get());
      } catch (Refusal refusal) {
        constants.remove(key);
        throw refusal;
      }
      lowering.program.constants().add(constant);
    }
    return new Expr.Global(constant);
  }

  private static boolean mentions(Body body, Tree tree, VariableElement field) {
    return Scans.any(tree, part -> part instanceof ExpressionTree && names(body, part, field));
  }

  private static boolean names(Body body, Tree tree, VariableElement field) {
    return (tree instanceof IdentifierTree || tree instanceof MemberSelectTree)
        && tree.toString().endsWith(Members.name(field))
        && field.equals(body.findElement(tree));
  }

  /** Code that no handler calls can still change a collection under the JVM's feet. */
  private boolean isChangedByMethod(VariableElement field, TreePath path) {
    Body body = new Body(lowering, path, Map.of(), null, Type.VOID);
    return Type.of(field.asType()).isContainer()
        && ((ClassTree) path.getParentPath().getLeaf())
            .getMembers().stream()
                .filter(member ->
                    member instanceof MethodTree method
                        && !method.getModifiers().getFlags().contains(Modifier.PRIVATE))
                .anyMatch(method ->
                    Scans.any(
                        method,
                        part ->
                            part instanceof MethodInvocationTree call
                                && call.getMethodSelect() instanceof MemberSelectTree select
                                && CHANGING_METHOD.matcher(select.getIdentifier()).matches()
                                && names(body, select.getExpression(), field)));
  }
}
