package dev.twofold.processor.internal.compiler;

import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.twofold.annotations.Context;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds uses of {@code linkTo}, so that a source without links can refuse them at start-up. */
final class LinkUses extends TreePathScanner<@Nullable Void, @Nullable Void> {
  private final Trees trees;
  private boolean found;

  private LinkUses(Trees trees) {
    this.trees = trees;
  }

  static boolean in(List<TreePath> code, Trees trees) {
    LinkUses uses = new LinkUses(trees);
    code.forEach(path -> uses.scan(path, null));
    return uses.found;
  }

  @Override
  public @Nullable Void visitMemberReference(MemberReferenceTree reference, @Nullable Void unused) {
    note();
    return super.visitMemberReference(reference, null);
  }

  @Override
  public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
    note();
    return super.visitMethodInvocation(call, null);
  }

  private void note() {
    found |= JsonUses.is(trees.getElement(getCurrentPath()), Context.class, "linkTo");
  }
}
