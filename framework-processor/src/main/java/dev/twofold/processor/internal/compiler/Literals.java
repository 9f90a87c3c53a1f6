package dev.twofold.processor.internal.compiler;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Collects the strings in code. Generated events need them to get past its comparisons. */
final class Literals extends TreeScanner<@Nullable Void, @Nullable Void> {
  private static final int MAX_LENGTH = 80;

  private final Set<String> found = new TreeSet<>();

  private Literals() {}

  static Set<String> in(List<TreePath> code) {
    Literals literals = new Literals();
    code.forEach(path -> literals.scan(path.getLeaf(), null));
    return literals.found;
  }

  @Override
  public @Nullable Void visitAnnotation(AnnotationTree annotation, @Nullable Void unused) {
    return null;
  }

  @Override
  public @Nullable Void visitLiteral(LiteralTree literal, @Nullable Void unused) {
    if (literal.getValue() instanceof String text && text.length() <= MAX_LENGTH) {
      found.add(text);
    }
    return null;
  }
}
