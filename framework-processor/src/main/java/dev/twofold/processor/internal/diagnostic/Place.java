package dev.twofold.processor.internal.diagnostic;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import javax.lang.model.element.Element;

/** Where in the user's source a problem is shown. */
public sealed interface Place {
  /** A declaration. */
  record AtElement(Element element) implements Place {}

  /** An expression or a statement. */
  record AtTree(Tree tree, CompilationUnitTree unit) implements Place {}
}
