package dev.twofold.processor.internal.compiler;

import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.twofold.annotations.Context;
import dev.twofold.annotations.Json;
import dev.twofold.processor.internal.diagnostic.Place;
import dev.twofold.processor.internal.diagnostic.Problem;
import dev.twofold.processor.internal.shape.Members;
import dev.twofold.processor.internal.shape.Shapes;
import dev.twofold.processor.internal.shape.UnsupportedShape;
import dev.twofold.processor.internal.shape.Usage;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Checks the types that a JVM-only projection emits or reads with {@code Json.as}. No signature
 * names them, and with no script the translator never sees them.
 */
final class JsonUses extends TreePathScanner<@Nullable Void, @Nullable Void> {
  private final Trees trees;
  private final Shapes shapes;
  private final List<Problem> problems = new ArrayList<>();
  private boolean emits;

  private JsonUses(Trees trees, Shapes shapes) {
    this.trees = trees;
    this.shapes = shapes;
  }

  static JsonUses in(List<TreePath> code, Trees trees, Shapes shapes) {
    JsonUses uses = new JsonUses(trees, shapes);
    code.forEach(path -> uses.scan(path, null));
    return uses;
  }

  boolean emits() {
    return emits;
  }

  List<Problem> problems() {
    return problems;
  }

  @Override
  public @Nullable Void visitMemberReference(MemberReferenceTree reference, @Nullable Void unused) {
    emits |= isEmitting(trees.getElement(getCurrentPath()));
    return super.visitMemberReference(reference, null);
  }

  @Override
  public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
    Element method = trees.getElement(getCurrentPath());
    if (isEmitting(method)) {
      emits = true;
      call.getArguments()
          .forEach(argument -> check(new TreePath(getCurrentPath(), argument), Usage.OUTPUT));
    } else if (is(method, Json.class, "as")) {
      check(getCurrentPath(), Usage.EVENT);
    }
    return super.visitMethodInvocation(call, null);
  }

  private void check(TreePath value, Usage usage) {
    TypeMirror type = trees.getTypeMirror(value);
    try {
      if (type != null
          && type.getKind() == TypeKind.DECLARED
          && !type.toString().equals("java.lang.Object")) {
        shapes.of(type, usage);
      }
    } catch (UnsupportedShape e) {
      problems.addAll(e.problems(new Place.AtTree(value.getLeaf(), value.getCompilationUnit())));
    }
  }

  private static boolean isEmitting(@Nullable Element method) {
    return is(method, Context.class, "emit") || is(method, Context.class, "linkTo");
  }

  static boolean is(@Nullable Element method, Class<?> owner, String name) {
    return method instanceof ExecutableElement
        && method.getSimpleName().contentEquals(name)
        && Members.enclosingType(method).getQualifiedName().contentEquals(owner.getName());
  }
}
