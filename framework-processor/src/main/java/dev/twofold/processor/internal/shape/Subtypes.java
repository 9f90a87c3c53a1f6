package dev.twofold.processor.internal.shape;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** Finds the concrete classes of a type, and their tags. */
final class Subtypes {
  private final Types types;
  private final Set<TypeElement> sourceTypes;

  Subtypes(Types types, Set<TypeElement> sourceTypes) {
    this.types = types;
    this.sourceTypes = sourceTypes;
  }

  /** Returns the name of the tag, if the type or a supertype has {@code JsonTypeInfo}. */
  Optional<String> tagProperty(TypeElement type) {
    return Members.supertypes(type).stream()
        .flatMap(parent -> Jackson.find(parent, "JsonTypeInfo").stream())
        .findFirst()
        .map(info -> Annotations.text(info, "property").orElse("@type"));
  }

  List<String> tags(TypeElement type) {
    List<String> listed =
        entries(type)
            .filter(entry -> listedClass(entry).equals(Optional.of(type)))
            .flatMap(entry ->
                Stream.concat(
                    Annotations.text(entry, "name").stream(),
                    Annotations.texts(entry, "names").stream()))
            .toList();
    Optional<String> own =
        Jackson.find(type, "JsonTypeName").flatMap(name -> Annotations.text(name, "value"));
    List<String> tags = Stream.concat(own.stream(), listed.stream()).distinct().toList();
    return tags.isEmpty() ? List.of(type.getSimpleName().toString()) : tags;
  }

  /**
   * Returns the type itself if it is concrete, and the classes that it permits or lists.
   *
   * @param searchSources whether to add its other subclasses in this compilation
   */
  List<DeclaredType> of(DeclaredType type, boolean searchSources) {
    Set<TypeElement> found = new LinkedHashSet<>();
    collect((TypeElement) type.asElement(), searchSources, found);
    return found.stream()
        .filter(element -> !Members.isAbstract(element) || element.getKind() == ElementKind.ENUM)
        .map(element -> parameterise(element, type))
        .filter(subtype -> types.isAssignable(subtype, type))
        .toList();
  }

  private void collect(TypeElement type, boolean searchSources, Set<TypeElement> found) {
    if (!found.add(type)) {
      return;
    }
    Stream<TypeElement> permitted =
        type.getPermittedSubclasses().stream().map(child -> (TypeElement) types.asElement(child));
    Stream<TypeElement> listed = entries(type).flatMap(entry -> listedClass(entry).stream());
    Predicate<TypeElement> isSubtype =
        child -> types.isSubtype(types.erasure(child.asType()), types.erasure(type.asType()));
    Stream<TypeElement> compiled =
        searchSources && !type.getModifiers().contains(Modifier.FINAL)
            ? sourceTypes.stream().filter(isSubtype).sorted(Comparator.comparing(Object::toString))
            : Stream.empty();
    Stream.of(permitted, listed.filter(isSubtype), compiled)
        .flatMap(Function.identity())
        .forEach(child -> collect(child, searchSources, found));
  }

  /** Gives a generic subclass the type arguments that it hands on to its parent. */
  private DeclaredType parameterise(TypeElement child, DeclaredType parent) {
    if (child.equals(parent.asElement())) {
      return parent;
    }
    List<? extends TypeMirror> handedOn = asSupertype(child.asType(), parent.asElement());
    TypeMirror[] arguments =
        child.getTypeParameters().stream()
            .map(parameter -> {
              for (int i = 0; i < handedOn.size(); i++) {
                if (types.isSameType(handedOn.get(i), parameter.asType())) {
                  return parent.getTypeArguments().get(i);
                }
              }
              return types.erasure(parameter.asType());
            })
            .toArray(TypeMirror[]::new);
    return arguments.length == 0
        ? (DeclaredType) child.asType()
        : types.getDeclaredType(child, arguments);
  }

  private List<? extends TypeMirror> asSupertype(TypeMirror type, Element parent) {
    if (parent.equals(types.asElement(type))) {
      return ((DeclaredType) type).getTypeArguments();
    }
    for (TypeMirror direct : types.directSupertypes(type)) {
      List<? extends TypeMirror> arguments = asSupertype(direct, parent);
      if (!arguments.isEmpty()) {
        return arguments;
      }
    }
    return List.of();
  }

  private static Stream<AnnotationMirror> entries(TypeElement type) {
    return Members.supertypes(type).stream()
        .flatMap(parent -> Jackson.find(parent, "JsonSubTypes").stream())
        .flatMap(list -> Annotations.values(list, "value").stream())
        .map(AnnotationMirror.class::cast);
  }

  private static Optional<TypeElement> listedClass(AnnotationMirror entry) {
    return Annotations.values(entry, "value").stream()
        .filter(DeclaredType.class::isInstance)
        .map(type -> (TypeElement) ((DeclaredType) type).asElement())
        .findFirst();
  }
}
