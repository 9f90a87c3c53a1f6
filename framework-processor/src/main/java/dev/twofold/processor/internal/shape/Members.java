package dev.twofold.processor.internal.shape;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Questions about classes and their members. */
public final class Members {
  private Members() {}

  /** Returns a class and its superclasses outside the JDK, the topmost first. */
  public static List<TypeElement> classes(TypeElement type) {
    List<TypeElement> classes = new ArrayList<>(List.of(type));
    for (TypeElement parent = superclass(type);
        parent != null && !isPlatform(parent);
        parent = superclass(parent)) {
      classes.addFirst(parent);
    }
    return classes;
  }

  /** Returns a type and all its supertypes, nearer ones first. */
  public static Set<TypeElement> supertypes(TypeElement type) {
    Set<TypeElement> all = new LinkedHashSet<>(List.of(type));
    addParents(type, all);
    return all;
  }

  private static void addParents(TypeElement type, Set<TypeElement> all) {
    List<TypeMirror> parents = new ArrayList<>(type.getInterfaces());
    parents.addFirst(type.getSuperclass());
    for (TypeMirror parent : parents) {
      if (parent.getKind() == TypeKind.DECLARED
          && ((DeclaredType) parent).asElement() instanceof TypeElement element
          && all.add(element)) {
        addParents(element, all);
      }
    }
  }

  /** Returns whether a type belongs to the JDK. */
  public static boolean isPlatform(TypeElement type) {
    String name = type.getQualifiedName().toString();
    return name.startsWith("java.") || name.startsWith("javax.");
  }

  /** Returns whether a type is an interface or an abstract class. */
  public static boolean isAbstract(TypeElement type) {
    return type.getKind().isInterface() || type.getModifiers().contains(Modifier.ABSTRACT);
  }

  /** Returns whether a member is static. */
  public static boolean isStatic(Element member) {
    return member.getModifiers().contains(Modifier.STATIC);
  }

  /** Returns the element if it is a type, or else the nearest type around it. */
  public static TypeElement enclosingType(Element element) {
    return element instanceof TypeElement type
        ? type
        : enclosingType(Objects.requireNonNull(element.getEnclosingElement()));
  }

  /** Returns a type's constructor that has no parameters. */
  public static Optional<ExecutableElement> plainConstructor(TypeElement type) {
    return ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
        .filter(constructor -> constructor.getParameters().isEmpty())
        .findFirst();
  }

  /** Returns whether a class inherits from one of the JDK, whose fields are out of reach. */
  public static boolean extendsPlatformClass(TypeElement type) {
    TypeElement top = superclass(classes(type).getFirst());
    return top != null
        && !Set.of("java.lang.Object", "java.lang.Record")
            .contains(top.getQualifiedName().toString());
  }

  private static @Nullable TypeElement superclass(TypeElement type) {
    TypeMirror parent = type.getSuperclass();
    return parent.getKind() == TypeKind.DECLARED
        ? (TypeElement) ((DeclaredType) parent).asElement()
        : null;
  }
}
