package dev.twofold.processor.internal.script.frontend;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Searches javac's trees. */
final class Scans {
  private Scans() {}

  static boolean any(Tree root, Predicate<Tree> test) {
    List<Tree> found = new ArrayList<>();
    forEach(
        root,
        tree -> {
          if (test.test(tree)) {
            found.add(tree);
          }
        });
    return !found.isEmpty();
  }

  static void forEach(Tree root, Consumer<Tree> action) {
    new TreeScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        if (tree != null) {
          action.accept(tree);
        }
        return super.scan(tree, null);
      }
    }.scan(root, null);
  }
}
