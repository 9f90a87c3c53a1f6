package dev.twofold.processor.internal.script.frontend;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/** Lowers the trees of calls and of {@code new}. */
final class Invocations {
  private final Body body;
  private final Calls calls;

  Invocations(Body body) {
    this.body = body;
    this.calls = body.lowering.calls;
  }

  Expr method(MethodInvocationTree tree) {
    Invocation invocation = resolve(tree);
    return tree.getMethodSelect() instanceof MemberSelectTree select
            && isSuper(select.getExpression())
        ? body.lowering.methods.callExactly(invocation)
        : calls.call(invocation);
  }

  Invocation resolve(MethodInvocationTree tree) {
    ExpressionTree select = tree.getMethodSelect();
    ExecutableElement member = body.element(select, ExecutableElement.class);
    Expr receiver = null;
    if (!Members.isStatic(member)) {
      receiver =
          select instanceof MemberSelectTree qualified
              ? body.expression(qualified.getExpression())
              : body.selfAs(Members.declaring(member));
    }
    // javac has put the inferred type arguments into the type of the name that is called.
    List<Type> settled =
        body.mirror(select) instanceof ExecutableType signature
            ? signature.getParameterTypes().stream()
                .map(it -> isUnsettled(it, member) ? Type.OPAQUE : body.type(it))
                .toList()
            : List.of();
    return calls.resolve(
        receiver, member, arguments(tree.getArguments()), settled, body.type(tree));
  }

  Expr creation(NewClassTree tree) {
    if (tree.getClassBody() != null) {
      return new Lambdas(body).anonymous(tree);
    }
    ExecutableElement constructor = body.element(tree, ExecutableElement.class);
    return calls.call(
        calls.resolveCreation(body.type(tree), constructor, arguments(tree.getArguments())));
  }

  List<Expr> arguments(List<? extends ExpressionTree> trees) {
    return trees.stream().map(body::expression).toList();
  }

  /** In a call inside another generic call, javac may leave one of the method's own variables. */
  private static boolean isUnsettled(@Nullable TypeMirror type, ExecutableElement member) {
    if (type instanceof WildcardType wildcard) {
      return isUnsettled(wildcard.getExtendsBound(), member)
          || isUnsettled(wildcard.getSuperBound(), member);
    } else if (type instanceof DeclaredType declared) {
      return declared.getTypeArguments().stream().anyMatch(it -> isUnsettled(it, member));
    }
    return type instanceof TypeVariable variable
        && member.getTypeParameters().contains(variable.asElement());
  }

  private static boolean isSuper(ExpressionTree tree) {
    return (tree instanceof IdentifierTree name && name.getName().contentEquals("super"))
        || (tree instanceof MemberSelectTree select
            && select.getIdentifier().contentEquals("super"));
  }
}
