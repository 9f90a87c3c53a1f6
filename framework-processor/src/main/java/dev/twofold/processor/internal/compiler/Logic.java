package dev.twofold.processor.internal.compiler;

import com.google.common.hash.Hashing;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.twofold.processor.internal.model.ProjectionModel;
import dev.twofold.processor.internal.read.ProjectionReader;
import dev.twofold.processor.internal.shape.Annotations;
import dev.twofold.processor.internal.shape.Members;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/**
 * The code that a projection can reach, in any source file or jar. Its fingerprint changes with
 * that code, but not with comments, layout, the order of methods, or code that is never reached.
 */
final class Logic {
  private final Trees trees;
  private final Types types;
  private final Elements elements;
  private final Set<TypeElement> sourceTypes;
  private final CompiledCode compiled;
  private final Set<Element> reached = new HashSet<>();
  private final Deque<Element> waiting = new ArrayDeque<>();
  private final Set<String> parts = new TreeSet<>();
  private final List<DeclaredType> createdTypes = new ArrayList<>();
  private final List<TreePath> code = new ArrayList<>();

  private Logic(Set<TypeElement> sourceTypes, Trees trees, ProcessingEnvironment environment) {
    this.trees = trees;
    this.types = environment.getTypeUtils();
    this.elements = environment.getElementUtils();
    this.sourceTypes = sourceTypes;
    this.compiled = new CompiledCode(environment);
  }

  static Logic of(
      ProjectionModel model,
      Set<TypeElement> jsonTypes,
      Set<TypeElement> sourceTypes,
      Trees trees,
      ProcessingEnvironment environment) {
    Logic logic = new Logic(sourceTypes, trees, environment);
    logic.reach(model.type());
    jsonTypes.forEach(logic::reach);
    while (!logic.waiting.isEmpty()) {
      logic.add(logic.waiting.remove());
    }
    return logic;
  }

  String fingerprint() {
    return Hashing.sha256()
        .hashUnencodedChars(String.join("\n", parts) + compiled)
        .toString()
        .substring(0, 32);
  }

  /** Returns the types that the code constructs, other than in a field's initialiser. */
  List<DeclaredType> createdTypes() {
    return createdTypes;
  }

  /** Returns the digests of the compiled classes that the code names. */
  Map<String, String> compiledClasses() {
    return compiled.directDigests();
  }

  /** Returns the declarations that are reached. */
  List<TreePath> code() {
    return code;
  }

  private void reach(Element element) {
    if (!Members.isPlatform(Members.enclosingType(element)) && reached.add(element)) {
      waiting.add(element);
    }
  }

  private void add(Element element) {
    TypeElement owner = Members.enclosingType(element);
    // A local class is part of the method that declares it.
    if (owner.getNestingKind() == NestingKind.LOCAL
        || owner.getNestingKind() == NestingKind.ANONYMOUS) {
      return;
    }
    if (trees.getTree(owner) == null) {
      compiled.add(elements.getBinaryName(owner).toString());
      return;
    }
    reach(owner);
    TreePath path = trees.getPath(element);
    if (element instanceof TypeElement type && path != null) {
      addType(type, path);
    } else if (path != null) {
      parts.add(owner + " " + text(path));
    }
  }

  /** Adds what is used whenever an object is: its fields, constructors and overriding methods. */
  private void addType(TypeElement type, TreePath path) {
    ClassTree tree = (ClassTree) path.getLeaf();
    StringBuilder text = new StringBuilder(type.getKind() + " " + type);
    Stream.concat(
            Stream.of(tree.getModifiers(), tree.getExtendsClause()),
            tree.getImplementsClause().stream())
        .filter(Objects::nonNull)
        .forEach(part -> text.append(text(new TreePath(path, part))));
    for (Tree member : tree.getMembers()) {
      if (member instanceof BlockTree) {
        text.append(text(new TreePath(path, member)));
      }
    }
    for (Element member : type.getEnclosedElements()) {
      if (member.getKind() == ElementKind.ENUM_CONSTANT
          || (member.getKind().isField() && !Members.isStatic(member))) {
        text.append(' ').append(member.getSimpleName());
        reach(member);
      } else if (member instanceof ExecutableElement method && isCalledUnseen(method, type)) {
        reach(member);
      }
    }
    parts.add(text.toString());
    if (type.getModifiers().contains(Modifier.FINAL)) {
      return;
    }
    sourceTypes.stream()
        .filter(other -> !ProjectionReader.isProjection(other))
        .filter(
            other -> types.isSubtype(types.erasure(other.asType()), types.erasure(type.asType())))
        .forEach(this::reach);
  }

  /** Returns whether generated code, or a call through a supertype, may run a method. */
  private boolean isCalledUnseen(ExecutableElement method, TypeElement owner) {
    return method.getKind() == ElementKind.CONSTRUCTOR
        || method.getSimpleName().toString().startsWith("set")
        || method.getAnnotationMirrors().stream().map(Annotations::name).anyMatch(Logic::hasMeaning)
        || Members.supertypes(owner).stream()
            .skip(1)
            .flatMap(parent -> ElementFilter.methodsIn(parent.getEnclosedElements()).stream())
            .filter(other -> other.getSimpleName().equals(method.getSimpleName()))
            .anyMatch(other -> elements.overrides(method, other, owner))
        || (owner.getKind().isInterface() && !Members.isStatic(method));
  }

  private static boolean hasMeaning(String annotation) {
    return annotation.startsWith("dev.twofold.annotations.")
        || annotation.startsWith("com.fasterxml.jackson.");
  }

  private String text(TreePath path) {
    code.add(path);
    return TreeText.of(path, trees, this::reach, createdTypes::add);
  }
}
