package dev.twofold.processor.internal.script.frontend;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Field;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/**
 * Gives an inner or a local class hidden fields for the outer object and variables that it uses.
 */
final class Captures {
  private final Lowering lowering;
  private final Map<Element, List<Element>> captured = new HashMap<>();

  Captures(Lowering lowering) {
    this.lowering = lowering;
  }

  static Field field(Element captured) {
    String name =
        (captured instanceof TypeElement ? "this " : "captured ") + Members.name(captured);
    return new Field("#" + name, name);
  }

  /** Returns the enclosing classes and the variables that a class and its superclasses use. */
  List<Element> of(Type type) {
    return type.withSupertypes().stream()
        .filter(Type::isUser)
        .flatMap(it -> own(it).stream())
        .distinct()
        .toList();
  }

  /** Reads what an object has captured, or returns null if it has no such thing. */
  @Nullable Expr read(Expr self, Predicate<Element> isWanted) {
    return of(self.type()).stream()
        .filter(isWanted)
        .<Expr>map(it -> new Expr.FieldRead(Type.of(it.asType()), self, field(it)))
        .findFirst()
        .orElse(null);
  }

  private List<Element> own(Type type) {
    TypeElement element = type.declaration();
    List<Element> known = captured.get(element);
    if (known != null) {
      return known;
    }
    List<Element> found = new ArrayList<>();
    captured.put(element, found);
    boolean isInner =
        element.getKind() == ElementKind.CLASS
            && element.getNestingKind().isNested()
            && !Members.isStatic(element);
    TreePath path = isInner ? lowering.source(element) : null;
    if (path != null) {
      Set<Element> declared = new HashSet<>();
      Set<Element> used = new LinkedHashSet<>();
      Scans.forEach(path.getLeaf(), tree -> note(new TreePath(path, tree), type, declared, used));
      used.stream()
          .filter(it ->
              !declared.contains(it)
                  && !(it instanceof TypeElement outer && type.is(Type.of(outer.asType()).name())))
          .forEach(found::add);
    }
    return found;
  }

  private void note(TreePath path, Type type, Set<Element> declared, Set<Element> used) {
    Tree tree = path.getLeaf();
    if (tree instanceof VariableTree || tree instanceof ClassTree) {
      declared.add(lowering.trees.getElement(path));
    } else if (tree instanceof MemberSelectTree select
        && select.getIdentifier().contentEquals("this")) {
      used.add(lowering.trees.getElement(new TreePath(path, select.getExpression())));
    } else if (tree instanceof NewClassTree
        && lowering.trees.getElement(path) instanceof ExecutableElement constructor) {
      used.addAll(List.copyOf(of(Members.owner(constructor))));
    } else if (tree instanceof IdentifierTree) {
      Element element = lowering.trees.getElement(path);
      boolean isMember =
          element != null
              && (element.getKind() == ElementKind.FIELD
                  || element.getKind() == ElementKind.METHOD);
      if (isMember && !Members.isStatic(element) && !type.is(Members.owner(element).name())) {
        Stream.ofNullable(enclosing(type.declaration(), Members.owner(element))).forEach(used::add);
      } else if (element instanceof VariableElement local
          && !local.getKind().isField()
          && local.getConstantValue() == null) {
        used.add(local);
      }
    }
  }

  /** Returns the nearest class around an element that has, or inherits, a class's members. */
  private static @Nullable Element enclosing(Element inner, Type owner) {
    Element outer = inner.getEnclosingElement();
    if (outer == null
        || (outer instanceof TypeElement && Type.of(outer.asType()).is(owner.name()))) {
      return outer;
    }
    return enclosing(outer, owner);
  }
}
