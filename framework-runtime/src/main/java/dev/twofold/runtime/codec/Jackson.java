package dev.twofold.runtime.codec;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonGetter;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.NamingBase;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import com.fasterxml.jackson.databind.util.ClassUtil;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What Jackson's annotations say about a class that is only known at run time. */
final class Jackson {
  private Jackson() {}

  static Optional<String> name(List<? extends AnnotatedElement> declarations) {
    return Stream.of(
            all(declarations, JsonProperty.class).map(JsonProperty::value),
            all(declarations, JsonSetter.class).map(JsonSetter::value),
            all(declarations, JsonGetter.class).map(JsonGetter::value))
        .flatMap(Function.identity())
        .filter(name -> !name.isEmpty())
        .findFirst();
  }

  /** Returns the name that is given, or else what {@code JsonNaming} makes of the field's. */
  static String name(Class<?> owner, String field, List<AnnotatedElement> declarations) {
    return name(declarations)
        .or(() ->
            all(supertypes(owner), JsonNaming.class)
                .findFirst()
                .map(naming -> ClassUtil.createInstance(naming.value(), true))
                .filter(NamingBase.class::isInstance)
                .map(strategy -> ((NamingBase) strategy).translate(field)))
        .orElse(field);
  }

  static List<String> aliases(List<? extends AnnotatedElement> declarations) {
    return all(declarations, JsonAlias.class).flatMap(alias -> Stream.of(alias.value())).toList();
  }

  static boolean isIgnored(Class<?> owner, String name, List<AnnotatedElement> declarations) {
    return all(declarations, JsonIgnore.class).anyMatch(JsonIgnore::value)
        || all(supertypes(owner), JsonIgnoreProperties.class)
            .anyMatch(ignored -> List.of(ignored.value()).contains(name));
  }

  static boolean isString(List<AnnotatedElement> declarations) {
    return all(declarations, JsonFormat.class)
        .anyMatch(format -> format.shape() == JsonFormat.Shape.STRING);
  }

  static Optional<String> tagProperty(Class<?> type) {
    return all(supertypes(type), JsonTypeInfo.class)
        .findFirst()
        .map(info -> info.property().isEmpty() ? "@type" : info.property());
  }

  /** Returns the tags of a class; the first is written. */
  static List<String> tags(Class<?> type) {
    List<String> tags =
        Stream.concat(
                all(List.of(type), JsonTypeName.class).map(JsonTypeName::value),
                entries(type)
                    .filter(entry -> entry.value() == type)
                    .flatMap(
                        entry -> Stream.concat(Stream.of(entry.name()), Stream.of(entry.names()))))
            .filter(tag -> !tag.isEmpty())
            .toList();
    return tags.isEmpty() ? List.of(type.getSimpleName()) : tags;
  }

  /** Adds a type and the subtypes that it permits or lists. */
  static Set<Class<?>> subtypes(Class<?> type, Set<Class<?>> found) {
    if (found.add(type)) {
      Stream.concat(
              type.isSealed() ? Stream.of(type.getPermittedSubclasses()) : Stream.empty(),
              entries(type).map(JsonSubTypes.Type::value).filter(type::isAssignableFrom))
          .forEach(subtype -> subtypes(subtype, found));
    }
    return found;
  }

  /** Returns a type and all its supertypes, nearer ones first. */
  static List<Class<?>> supertypes(Class<?> type) {
    Set<Class<?>> all = new LinkedHashSet<>(List.of(type));
    Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
        .forEach(parent -> all.addAll(supertypes(parent)));
    return List.copyOf(all);
  }

  private static Stream<JsonSubTypes.Type> entries(Class<?> type) {
    return all(supertypes(type), JsonSubTypes.class).flatMap(list -> Stream.of(list.value()));
  }

  private static <A extends Annotation> Stream<A> all(
      List<? extends AnnotatedElement> elements, Class<A> type) {
    return elements.stream().flatMap(element -> Stream.ofNullable(element.getAnnotation(type)));
  }
}
