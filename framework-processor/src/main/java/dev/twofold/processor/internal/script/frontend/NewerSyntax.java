package dev.twofold.processor.internal.script.frontend;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the trees that JDK 21 added, which code that also runs on JDK 17 cannot name. */
final class NewerSyntax {
  private static final boolean AVAILABLE = Runtime.version().feature() >= 21;

  private NewerSyntax() {}

  static boolean isDefault(CaseTree tree) {
    return AVAILABLE
        ? labels(tree).stream().anyMatch(label -> is(label, "DEFAULT_CASE_LABEL"))
        : tree.getExpressions().isEmpty();
  }

  static List<Tree> patterns(CaseTree tree) {
    return labels(tree).stream()
        .filter(label -> is(label, "PATTERN_CASE_LABEL"))
        .map(label -> (Tree) requireNonNull(get(label, "PatternCaseLabelTree", "getPattern")))
        .toList();
  }

  static @Nullable ExpressionTree guard(CaseTree tree) {
    return AVAILABLE ? (ExpressionTree) get(tree, "CaseTree", "getGuard") : null;
  }

  static boolean isRecordPattern(Tree pattern) {
    return is(pattern, "DECONSTRUCTION_PATTERN");
  }

  static List<Tree> components(Tree recordPattern) {
    return trees(get(recordPattern, "DeconstructionPatternTree", "getNestedPatterns"));
  }

  private static List<Tree> labels(CaseTree tree) {
    return AVAILABLE ? trees(get(tree, "CaseTree", "getLabels")) : List.of();
  }

  private static boolean is(Tree tree, String kind) {
    return tree.getKind().name().equals(kind);
  }

  private static List<Tree> trees(@Nullable Object list) {
    return ((List<?>) requireNonNull(list)).stream().map(Tree.class::cast).toList();
  }

  private static @Nullable Object get(Tree tree, String type, String getter) {
    try {
      return Class.forName("com.sun.source.tree." + type, true, Tree.class.getClassLoader())
          .getMethod(getter)
          .invoke(tree);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This javac lacks " + type + "." + getter, e);
    }
  }
}
