package dev.twofold.processor.internal.shape;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.NamingBase;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** What Jackson's annotations say, and which of them both targets can honour. */
final class Jackson {
  private static final String PACKAGE = "com.fasterxml.jackson.annotation.";
  private static final String NAMING = databind("annotation.JsonNaming");

  private Jackson() {}

  static Optional<AnnotationMirror> find(Element element, String simpleName) {
    return element.getAnnotationMirrors().isEmpty()
        ? Optional.empty()
        : Annotations.find(element, PACKAGE + simpleName);
  }

  /** Returns the name that is given on any of a property's declarations. */
  static Optional<String> name(List<? extends Element> declarations) {
    for (String annotation : List.of("JsonProperty", "JsonSetter", "JsonGetter")) {
      for (Element declaration : declarations) {
        Optional<String> name =
            find(declaration, annotation).flatMap(it -> Annotations.text(it, "value"));
        if (name.isPresent()) {
          return name;
        }
      }
    }
    return Optional.empty();
  }

  /** Returns what {@code JsonNaming}, on a type or a supertype, makes of a field's name. */
  static String defaultName(TypeElement type, String field) {
    for (TypeElement parent : Members.supertypes(type)) {
      Optional<AnnotationMirror> naming = Annotations.find(parent, NAMING);
      if (naming.isPresent()) {
        return naming.flatMap(Jackson::strategy).map(it -> it.translate(field)).orElse(field);
      }
    }
    return field;
  }

  /** Returns the strategy that is named, if it is one of Jackson's own. */
  private static Optional<NamingBase> strategy(AnnotationMirror naming) {
    // javac gives the binary name of a class that only another module's annotation mentions.
    List<String> named =
        Annotations.texts(naming, "value").stream().map(name -> name.replace('$', '.')).toList();
    return Stream.of(
            PropertyNamingStrategies.LOWER_CAMEL_CASE,
            PropertyNamingStrategies.UPPER_CAMEL_CASE,
            PropertyNamingStrategies.SNAKE_CASE,
            PropertyNamingStrategies.UPPER_SNAKE_CASE,
            PropertyNamingStrategies.LOWER_CASE,
            PropertyNamingStrategies.KEBAB_CASE,
            PropertyNamingStrategies.LOWER_DOT_CASE)
        .filter(strategy ->
            named.contains(
                databind("PropertyNamingStrategies." + strategy.getClass().getSimpleName())))
        .map(NamingBase.class::cast)
        .findFirst();
  }

  /** Names a class of the user's Jackson. The processor's own is relocated, so cannot name it. */
  private static String databind(String name) {
    return "com.fasterxml.jackson.databind." + name;
  }

  static List<String> aliases(List<? extends Element> declarations) {
    return all(declarations, "JsonAlias")
        .flatMap(annotation -> Annotations.texts(annotation, "value").stream())
        .distinct()
        .toList();
  }

  static boolean isIgnored(List<? extends Element> declarations) {
    return all(declarations, "JsonIgnore").anyMatch(annotation -> is(annotation, "value", "true"));
  }

  static List<String> ignoredNames(List<TypeElement> classes) {
    return all(classes, "JsonIgnoreProperties")
        .flatMap(annotation -> Annotations.texts(annotation, "value").stream())
        .toList();
  }

  static boolean isString(List<? extends Element> declarations) {
    return all(declarations, "JsonFormat")
        .anyMatch(annotation -> Annotations.texts(annotation, "shape").contains("STRING"));
  }

  /** Returns the annotations on an element that would be silently disobeyed. */
  static List<AnnotationMirror> unsupported(Element element, Usage usage) {
    return element.getAnnotationMirrors().stream()
        .filter(annotation -> isJackson(annotation) && !isHonoured(annotation, element, usage))
        .map(AnnotationMirror.class::cast)
        .toList();
  }

  private static boolean isJackson(AnnotationMirror annotation) {
    String name = Annotations.name(annotation);
    return name.startsWith("com.fasterxml.jackson.")
        || name.startsWith("tools.jackson.")
        || find(annotation.getAnnotationType().asElement(), "JacksonAnnotationsInside").isPresent();
  }

  private static boolean isHonoured(AnnotationMirror annotation, Element element, Usage usage) {
    boolean onlyRead = usage == Usage.EVENT;
    return switch (annotation.getAnnotationType().asElement().getSimpleName().toString()) {
      case "JsonAlias", "JsonIgnore", "JsonTypeName", "JsonSubTypes", "JsonGetter" -> true;
      case "JsonPropertyOrder", "JsonPropertyDescription", "JsonClassDescription" -> true;
      case "JsonAutoDetect" -> is(annotation, "fieldVisibility", "ANY") || onlyRead;
      case "JsonProperty" ->
          (!onlyRead || is(annotation, "required", "false"))
              && is(annotation, "access", "AUTO", "READ_WRITE");
      case "JsonSetter" -> hasOnly(annotation, "value");
      case "JsonIgnoreProperties" ->
          element instanceof TypeElement
              && hasOnly(annotation, "value", "ignoreUnknown")
              && is(annotation, "ignoreUnknown", "true");
      case "JsonCreator" ->
          !onlyRead
              || (Members.enclosingType(element).getKind() != ElementKind.ENUM
                  && is(annotation, "mode", "DEFAULT", "PROPERTIES"));
      case "JsonFormat" -> hasOnly(annotation, "shape") && is(annotation, "shape", "STRING", "ANY");
      case "JsonInclude" ->
          onlyRead || (hasOnly(annotation, "value") && is(annotation, "value", "ALWAYS"));
      case "JsonSerialize", "JsonAnyGetter" -> onlyRead;
      case "JsonNaming" -> strategy(annotation).isPresent();
      case "JsonDeserialize" ->
          hasOnly(annotation, "builder") && (!onlyRead || hasPlainLombokBuilder(element));
      case "JsonTypeInfo" ->
          element instanceof TypeElement
              && hasOnly(annotation, "use", "include", "property", "visible")
              && is(annotation, "use", "NAME", "SIMPLE_NAME")
              && is(annotation, "include", "PROPERTY", "EXISTING_PROPERTY");
      default -> false;
    };
  }

  /** Such a builder only calls the constructor, unless fields have {@code Builder.Default}. */
  private static boolean hasPlainLombokBuilder(Element type) {
    List<? extends Element> members = type.getEnclosedElements();
    boolean isLombok =
        Annotations.find(type, "lombok.extern.jackson.Jacksonized").isPresent()
            || ElementFilter.typesIn(members).stream()
                .anyMatch(builder -> Annotations.find(builder, "lombok.Generated").isPresent());
    return isLombok
        && members.stream().noneMatch(it -> it.getSimpleName().toString().startsWith("$default$"));
  }

  /** Returns whether a member is left out, or has one of these values. */
  private static boolean is(AnnotationMirror annotation, String member, String... values) {
    return List.of(values).containsAll(Annotations.texts(annotation, member));
  }

  private static boolean hasOnly(AnnotationMirror annotation, String... members) {
    return annotation.getElementValues().keySet().stream()
        .allMatch(member -> List.of(members).contains(member.getSimpleName().toString()));
  }

  private static Stream<AnnotationMirror> all(List<? extends Element> elements, String name) {
    return elements.stream().flatMap(element -> find(element, name).stream());
  }
}
