package dev.twofold.processor.internal.script.tree;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.UnionType;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/**
 * A Java type with no variables or wildcards left. Generic code is lowered once for each set of
 * type arguments, because equality, order and text depend on the type and values do not carry it.
 */
public record Type(String name, @Nullable TypeElement element, List<Type> arguments) {
  public static final Type BOOLEAN = named("boolean");
  public static final Type CHAR = named("char");
  public static final Type INT = named("int");
  public static final Type LONG = named("long");
  public static final Type FLOAT = named("float");
  public static final Type DOUBLE = named("double");
  public static final Type VOID = named("void");
  public static final Type NULL = named("null");
  public static final Type OBJECT = named("java.lang.Object");
  public static final Type STRING = named("java.lang.String");

  /** A value that only generated code touches, such as parsed JSON or a library's callback. */
  public static final Type OPAQUE = named("opaque");

  /** The class of every lambda. */
  public static final Type FUNCTION = named("function");

  private static final Set<String> OPEN_TYPES =
      Set.of(
          "java.lang.Object",
          "java.lang.Number",
          "java.lang.Comparable",
          "java.lang.Record",
          "java.lang.Enum",
          "java.lang.Cloneable",
          "java.io.Serializable",
          "java.time.temporal.Temporal",
          "java.time.temporal.TemporalAccessor",
          "java.time.temporal.TemporalAmount");
  private static final Set<String> CONTAINERS =
      Set.of(
          "java.lang.Iterable",
          "java.util.Iterator",
          "java.util.Map",
          "java.util.Map$Entry",
          "java.util.stream.BaseStream",
          "java.util.stream.Collector");
  private static final LoadingCache<TypeElement, Set<String>> SUPERTYPE_NAMES =
      CacheBuilder.newBuilder()
          .weakKeys()
          .build(
              CacheLoader.from(type ->
                  of(type.asType()).withSupertypes().stream().map(Type::name).collect(toSet())));
  private static final String ARRAY = "[]";
  private static final int DEEPEST_ARGUMENT = 8;
  private static final Map<String, String> PRIMITIVES_BY_BOX =
      Map.of(
          "java.lang.Boolean", "boolean",
          "java.lang.Character", "char",
          "java.lang.Byte", "byte",
          "java.lang.Short", "short",
          "java.lang.Integer", "int",
          "java.lang.Long", "long",
          "java.lang.Float", "float",
          "java.lang.Double", "double");

  public static Type named(String name) {
    return new Type(name, null, List.of());
  }

  public static Type arrayOf(Type component) {
    return new Type(ARRAY, null, List.of(component));
  }

  public static Type of(TypeMirror mirror) {
    return of(mirror, Map.of());
  }

  /** Replaces each type variable by its binding, or else by its bound. */
  public static Type of(TypeMirror mirror, Map<Element, Type> bindings) {
    return of(mirror, bindings, 0);
  }

  private static Type of(TypeMirror mirror, Map<Element, Type> bindings, int depth) {
    if (depth > DEEPEST_ARGUMENT) {
      return OBJECT;
    }
    return switch (mirror.getKind()) {
      case ARRAY -> arrayOf(of(((ArrayType) mirror).getComponentType(), bindings, depth + 1));
      case DECLARED -> declared((DeclaredType) mirror, bindings, depth);
      case TYPEVAR -> {
        TypeVariable variable = (TypeVariable) mirror;
        Type bound = bindings.get(variable.asElement());
        TypeMirror lower = variable.getLowerBound();
        boolean hasLower = lower != null && lower.getKind() != TypeKind.NULL;
        yield bound != null
            ? bound
            : of(hasLower ? lower : variable.getUpperBound(), bindings, depth + 1);
      }
      case WILDCARD -> {
        WildcardType wildcard = (WildcardType) mirror;
        TypeMirror bound =
            wildcard.getExtendsBound() != null
                ? wildcard.getExtendsBound()
                : wildcard.getSuperBound();
        yield bound == null ? OBJECT : of(bound, bindings, depth);
      }
      case INTERSECTION ->
          ((IntersectionType) mirror)
              .getBounds().stream()
                  .map(bound -> of(bound, bindings, depth + 1))
                  .filter(bound -> bound.isUser() || bound.is("java.util.Collection"))
                  .findFirst()
                  .orElse(OBJECT);
      case UNION -> of(((UnionType) mirror).getAlternatives().get(0), bindings, depth);
      case ERROR -> throw new Unresolved();
      default -> named(mirror.getKind().name().toLowerCase(Locale.ROOT));
    };
  }

  private static Type declared(DeclaredType mirror, Map<Element, Type> bindings, int depth) {
    TypeElement element = (TypeElement) mirror.asElement();
    List<Type> arguments = new ArrayList<>();
    for (int i = 0; i < element.getTypeParameters().size(); i++) {
      boolean raw = mirror.getTypeArguments().isEmpty();
      arguments.add(raw ? OBJECT : of(mirror.getTypeArguments().get(i), bindings, depth + 1));
    }
    return new Type(binaryName(element), element, List.copyOf(arguments));
  }

  /** Local classes have no qualified name, so theirs is made from what encloses them. */
  private static String binaryName(TypeElement element) {
    Element outer = requireNonNull(element.getEnclosingElement());
    if (element.getNestingKind() == NestingKind.ANONYMOUS) {
      // Only its text tells one anonymous class from another: <anonymous com.example.Cart$1>.
      return element.toString().replaceAll("^.* |>$", "");
    } else if (outer instanceof TypeElement enclosing) {
      return binaryName(enclosing) + "$" + element.getSimpleName();
    }
    return element.getNestingKind().isNested()
        ? outer.getEnclosingElement() + "#" + outer + "$" + element.getSimpleName()
        : element.getQualifiedName().toString();
  }

  public TypeElement declaration() {
    if (element == null) {
      throw new IllegalStateException(name + " is not a class");
    }
    return element;
  }

  /** Maps the class's type parameters to this type's arguments. */
  public Map<Element, Type> bindings() {
    Map<Element, Type> bindings = new HashMap<>();
    for (int i = 0; element != null && i < arguments.size(); i++) {
      bindings.put(element.getTypeParameters().get(i), arguments.get(i));
    }
    return bindings;
  }

  public @Nullable Type superclass() {
    boolean has = element != null && element.getSuperclass().getKind() == TypeKind.DECLARED;
    return has ? of(declaration().getSuperclass(), bindings()) : null;
  }

  /** Returns this type and all above it, nearest first. */
  public List<Type> withSupertypes() {
    List<Type> all = new ArrayList<>(List.of(this));
    for (int i = 0; i < all.size(); i++) {
      Type type = all.get(i);
      List<Type> parents = new ArrayList<>();
      Type superclass = type.superclass();
      if (superclass != null) {
        parents.add(superclass);
      }
      if (type.element != null) {
        type.element.getInterfaces().forEach(each -> parents.add(of(each, type.bindings())));
      }
      parents.stream().filter(parent -> !all.contains(parent)).forEach(all::add);
    }
    return all;
  }

  /** Returns this type seen as the named supertype, or null if it has no such supertype. */
  public @Nullable Type as(String supertype) {
    if (name.equals(supertype) || !supertypeNames().contains(supertype)) {
      return name.equals(supertype) ? this : null;
    }
    return withSupertypes().stream().filter(t -> t.name.equals(supertype)).findFirst().orElse(null);
  }

  public boolean is(String supertype) {
    return (supertype.equals(OBJECT.name) && !isPrimitive())
        || supertypeNames().contains(supertype);
  }

  private Set<String> supertypeNames() {
    return element == null ? Set.of(name) : SUPERTYPE_NAMES.getUnchecked(element);
  }

  public Type argument(int index) {
    return index < arguments.size() ? arguments.get(index) : OBJECT;
  }

  public boolean isArray() {
    return name.equals(ARRAY);
  }

  public boolean isPrimitive() {
    return PRIMITIVES_BY_BOX.containsValue(name);
  }

  public boolean isBox() {
    return PRIMITIVES_BY_BOX.containsKey(name);
  }

  public Type unboxed() {
    return isBox() ? named(PRIMITIVES_BY_BOX.getOrDefault(name, name)) : this;
  }

  /** Returns the name of a primitive's box, or this type's own name. */
  public String boxName() {
    return PRIMITIVES_BY_BOX.entrySet().stream()
        .filter(entry -> entry.getValue().equals(name))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(name);
  }

  public boolean isFloating() {
    return equals(DOUBLE) || equals(FLOAT);
  }

  public boolean isEnum() {
    return element != null && element.getKind() == ElementKind.ENUM;
  }

  public boolean isRecord() {
    return element != null && element.getKind() == ElementKind.RECORD;
  }

  /** Returns whether the type's code is translated rather than looked up in the table. */
  public boolean isUser() {
    return element != null
        && !name.startsWith("java.")
        && !name.startsWith("javax.")
        && !name.startsWith("dev.twofold.annotations.");
  }

  /** Returns whether values of unrelated classes fit here, so that each must show its class. */
  public boolean isOpen() {
    return OPEN_TYPES.contains(name);
  }

  public boolean isOptional() {
    return name.startsWith("java.util.Optional");
  }

  public boolean isException() {
    return is("java.lang.Throwable");
  }

  /** Returns whether this is an array, or a JDK type that holds other values. */
  public boolean isContainer() {
    return isArray()
        || isOptional()
        || (!isUser() && !Collections.disjoint(supertypeNames(), CONTAINERS));
  }

  public String simpleName() {
    if (isArray()) {
      return argument(0).simpleName() + ARRAY;
    }
    return name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
  }

  // A constant such as STRING has no element, and must equal the same type as javac gives it.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Type type && name.equals(type.name) && arguments.equals(type.arguments);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return isArray() || arguments.isEmpty()
        ? simpleName()
        : arguments.stream().map(Type::toString).collect(joining(", ", simpleName() + "<", ">"));
  }

  /** The code has an error of its own, which javac reports. */
  public static final class Unresolved extends RuntimeException {
    private static final long serialVersionUID = 1;
  }
}
