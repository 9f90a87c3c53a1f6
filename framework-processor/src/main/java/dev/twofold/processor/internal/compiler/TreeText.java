package dev.twofold.processor.internal.compiler;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.PrimitiveTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.twofold.processor.internal.shape.Members;
import java.util.function.Consumer;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Spells out a tree with its names resolved, and without comments, layout or positions. */
final class TreeText extends TreePathScanner<@Nullable Void, @Nullable Void> {
  private final Trees trees;
  private final Consumer<Element> used;
  private final Consumer<DeclaredType> created;
  private final StringBuilder text = new StringBuilder();

  private TreeText(Trees trees, Consumer<Element> used, Consumer<DeclaredType> created) {
    this.trees = trees;
    this.used = used;
    this.created = created;
  }

  /** Returns the text, and tells of each type or member that is used and each object created. */
  static String of(
      TreePath path, Trees trees, Consumer<Element> used, Consumer<DeclaredType> created) {
    TreeText scanner = new TreeText(trees, used, created);
    scanner.text.append(scanner.detail(path));
    scanner.scan(path, null);
    return scanner.text.toString();
  }

  @Override
  public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
    if (tree == null) {
      return null;
    }
    TreePath path = new TreePath(getCurrentPath(), tree);
    if (isInferredType(path) || (tree instanceof AnnotationTree && isMeaningless(path))) {
      return null;
    }
    if (tree instanceof ParenthesizedTree) {
      return super.scan(tree, null);
    }
    text.append('(').append(tree.getKind()).append(' ').append(detail(path));
    super.scan(tree, null);
    text.append(')');
    return null;
  }

  /** The compiler fills in the types of {@code var} and of lambdas' parameters. */
  private boolean isInferredType(TreePath path) {
    return path.getParentPath().getLeaf() instanceof VariableTree variable
        && path.getLeaf().equals(variable.getType())
        && !(path.getParentPath().getParentPath().getLeaf() instanceof ClassTree)
        && trees.getSourcePositions().getEndPosition(path.getCompilationUnit(), path.getLeaf()) < 0;
  }

  private boolean isMeaningless(TreePath annotation) {
    Tree type = ((AnnotationTree) annotation.getLeaf()).getAnnotationType();
    return String.valueOf(trees.getElement(new TreePath(annotation, type)))
        .startsWith("java.lang.");
  }

  /** Returns what a tree says beside its kind and its children. */
  private Object detail(TreePath path) {
    Tree tree = path.getLeaf();
    return switch (tree.getKind()) {
      case IDENTIFIER -> name(path, ((IdentifierTree) tree).getName());
      case MEMBER_SELECT -> name(path, ((MemberSelectTree) tree).getIdentifier());
      case MEMBER_REFERENCE -> name(path, ((MemberReferenceTree) tree).getName());
      case NEW_CLASS -> name(path, "new");
      case VARIABLE -> ((VariableTree) tree).getName();
      case METHOD -> ((MethodTree) tree).getName();
      case MODIFIERS ->
          ((ModifiersTree) tree)
              .getFlags().stream()
                  .filter(it -> it == Modifier.STATIC || it == Modifier.TRANSIENT)
                  .toList();
      case PRIMITIVE_TYPE -> ((PrimitiveTypeTree) tree).getPrimitiveTypeKind();
      case CASE -> ((CaseTree) tree).getCaseKind();
      case LABELED_STATEMENT -> ((LabeledStatementTree) tree).getLabel();
      case BREAK -> String.valueOf(((BreakTree) tree).getLabel());
      case CONTINUE -> String.valueOf(((ContinueTree) tree).getLabel());
      default -> tree instanceof LiteralTree literal ? quoted(literal.getValue()) : "";
    };
  }

  private String name(TreePath path, CharSequence written) {
    Element element = trees.getElement(path);
    boolean isMember =
        element instanceof TypeElement
            || element instanceof ExecutableElement
            || (element != null && element.getKind().isField());
    if (element == null
        || !isMember
        || element.asType().getKind() == TypeKind.ERROR
        || !isInType(element)) {
      return written.toString();
    }
    used.accept(element);
    if (element.getKind() == ElementKind.CONSTRUCTOR) {
      noteCreation(path);
    }
    if (element instanceof VariableElement field && field.getConstantValue() != null) {
      return written + quoted(field.getConstantValue());
    }
    // Which supertype declares an instance method differs among releases of the JDK.
    boolean isImported = element instanceof TypeElement || Members.isStatic(element);
    return isImported
        ? Members.enclosingType(element).getQualifiedName() + " " + written
        : written.toString();
  }

  /** An array's length and a primitive's class literal belong to no real type. */
  private static boolean isInType(Element element) {
    Element level = element;
    while (level != null && !(level instanceof PackageElement)) {
      level = level.getEnclosingElement();
    }
    return level != null && !element.getSimpleName().contentEquals("class");
  }

  private void noteCreation(TreePath path) {
    TreePath parent = path.getParentPath();
    boolean initialisesField =
        parent.getLeaf() instanceof VariableTree
            && parent.getParentPath().getLeaf() instanceof ClassTree;
    Tree tree = path.getLeaf();
    TreePath typed =
        tree instanceof MemberReferenceTree reference
            ? new TreePath(path, reference.getQualifierExpression())
            : path;
    if (!initialisesField
        && !(tree instanceof IdentifierTree)
        && trees.getTypeMirror(typed) instanceof DeclaredType type
        && type.getKind() == TypeKind.DECLARED) {
      created.accept(type);
    }
  }

  private static String quoted(@Nullable Object value) {
    String literal = String.valueOf(value);
    return literal.length() + ":" + literal;
  }
}
