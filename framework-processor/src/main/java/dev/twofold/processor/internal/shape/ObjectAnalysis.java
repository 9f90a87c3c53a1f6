package dev.twofold.processor.internal.shape;

import dev.twofold.processor.internal.diagnostic.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Works out the properties of a record or a class, and how it is built. */
final class ObjectAnalysis {
  private static final Pattern SETTER = Pattern.compile("set\\p{Lu}.*");

  private final Shapes shapes;
  private final Types types;
  private final Elements elements;
  private final ObjectShape shape;
  private final List<TypeElement> classes;
  private final List<ExecutableElement> methods = new ArrayList<>();
  private final List<Member> members = new ArrayList<>();

  /** The declarations that make up one property. */
  private final class Member {
    final String name;
    final Element declaration;
    final TypeMirror type;
    @Nullable ExecutableElement getter;
    @Nullable ExecutableElement setter;
    @Nullable VariableElement parameter;

    Member(String name, Element declaration, TypeMirror type) {
      this.name = name;
      this.declaration = declaration;
      this.type = type;
    }

    List<Element> declarations() {
      Set<Element> all = new LinkedHashSet<>(Arrays.asList(declaration, getter, setter, parameter));
      all.remove(null);
      return List.copyOf(all);
    }

    String jsonName() {
      return Jackson.name(declarations())
          .orElseGet(() -> Jackson.defaultName(shape.element(), name));
    }
  }

  ObjectAnalysis(Shapes shapes, Types types, Elements elements, ObjectShape shape) {
    this.shapes = shapes;
    this.types = types;
    this.elements = elements;
    this.shape = shape;
    this.classes = Members.classes(shape.element());
  }

  void run() {
    for (TypeElement type : Members.supertypes(shape.element())) {
      shapes.checkAnnotations(type, shape.usage());
      methods.addAll(ElementFilter.methodsIn(type.getEnclosedElements()));
    }
    findFields();
    ExecutableElement creator = creator();
    List<Member> passed = creator == null ? List.of() : bind(creator);
    if (shape.usage() == Usage.EVENT) {
      findLoneSetters();
    }
    checkAnnotations();

    Map<Member, Property> properties = properties();
    List<Construction.Argument> arguments =
        passed.stream()
            .map(member -> new Construction.Argument(typeOf(member), properties.get(member)))
            .toList();
    shape.define(List.copyOf(properties.values()), new Construction(creator, arguments));
  }

  private void findFields() {
    for (TypeElement type : classes) {
      for (VariableElement field : ElementFilter.fieldsIn(type.getEnclosedElements())) {
        if (!Members.isStatic(field) && !field.getModifiers().contains(Modifier.TRANSIENT)) {
          String name = field.getSimpleName().toString();
          Member member = new Member(name, field, types.asMemberOf(shape.type(), field));
          String bean = capitalise(beanName(member));
          List<String> getters = List.of(name, "get" + capitalise(name), "get" + bean, "is" + bean);
          member.getter = method(shape.isRecord() ? List.of(name) : getters, 0, member.type);
          if (!shape.isRecord()) {
            member.setter = method(List.of("set" + capitalise(name), "set" + bean), 1, member.type);
          }
          members.add(member);
        }
      }
    }
    if (shape.isRecord()) {
      // Not every compiler lists a record's fields in order.
      List<String> order =
          shape.element().getRecordComponents().stream()
              .map(component -> component.getSimpleName().toString())
              .toList();
      members.sort(Comparator.comparingInt(member -> order.indexOf(member.name)));
    }
  }

  /** Finds setters that keep their value under another name, or as another type. */
  private void findLoneSetters() {
    for (ExecutableElement method : methods) {
      String name = method.getSimpleName().toString();
      boolean isNamedSetter = SETTER.matcher(name).matches();
      Optional<String> given = Jackson.name(List.of(method));
      if (Members.isStatic(method)
          || method.getParameters().size() != 1
          || !(given.isPresent()
              || (isNamedSetter
                  && !shape.isRecord()
                  && method.getModifiers().contains(Modifier.PUBLIC)))
          || members.stream()
              .anyMatch(member ->
                  member.setter != null && member.setter.getSimpleName().contentEquals(name))) {
        continue;
      }
      String property = isNamedSetter ? flipFirst(name.substring(3)) : name;
      Member same = named(given.orElse(property));
      if (same == null) {
        same = new Member(property, method, parameterTypes(method).getFirst());
        members.add(same);
      }
      same.setter = method;
    }
  }

  private @Nullable ExecutableElement creator() {
    TypeElement type = shape.element();
    List<ExecutableElement> constructors = ElementFilter.constructorsIn(type.getEnclosedElements());
    if (shape.usage() == Usage.EVENT) {
      Optional<ExecutableElement> marked =
          Stream.concat(constructors.stream(), methods.stream().filter(Members::isStatic))
              .filter(candidate -> Members.enclosingType(candidate).equals(type))
              .filter(candidate -> Jackson.find(candidate, "JsonCreator").isPresent())
              .findFirst();
      if (marked.isPresent()) {
        checkNotDelegating(marked.get());
        return marked.get();
      }
    }
    if (shape.isRecord()) {
      return constructors.stream().filter(this::takesFieldsInOrder).findFirst().orElse(null);
    }
    if (shape.usage() != Usage.EVENT) {
      return shape.usage() == Usage.STATE ? Members.plainConstructor(type).orElse(null) : null;
    }
    List<ExecutableElement> longestFirst = new ArrayList<>(constructors);
    longestFirst.sort(Comparator.comparingInt(candidate -> -candidate.getParameters().size()));
    ExecutableElement creator =
        longestFirst.stream()
            .filter(ObjectAnalysis::namesAllParameters)
            .findFirst()
            .or(() -> Members.plainConstructor(type))
            .or(() -> longestFirst.stream().filter(this::takesFieldsByName).findFirst())
            .or(() -> longestFirst.stream().filter(this::takesFieldsInOrder).findFirst())
            .orElse(null);
    if (creator == null) {
      shapes.fault(type, Message.NO_CONSTRUCTOR, type.getSimpleName());
    }
    return creator;
  }

  /** Jackson hands the whole value to a creator whose lone parameter names no property. */
  private void checkNotDelegating(ExecutableElement creator) {
    if (!creator.getParameters().isEmpty()
        && !namesAllParameters(creator)
        && !takesFieldsByName(creator)
        && (creator.getParameters().size() == 1 || !takesFieldsInOrder(creator))) {
      shapes.fault(creator, Message.NO_CONSTRUCTOR, shape.element().getSimpleName());
    }
  }

  private static boolean namesAllParameters(ExecutableElement creator) {
    return !creator.getParameters().isEmpty()
        && creator.getParameters().stream().allMatch(it -> Jackson.name(List.of(it)).isPresent());
  }

  private boolean takesFieldsByName(ExecutableElement creator) {
    return creator.getParameters().stream().allMatch(parameter -> memberFor(parameter) != null);
  }

  private boolean takesFieldsInOrder(ExecutableElement creator) {
    List<? extends TypeMirror> parameters = parameterTypes(creator);
    return parameters.size() == members.size()
        && IntStream.range(0, parameters.size())
            .allMatch(i -> isSameErasure(parameters.get(i), members.get(i).type));
  }

  /** Returns the member that each of a creator's parameters takes. */
  private List<Member> bind(ExecutableElement creator) {
    boolean inOrder =
        takesFieldsInOrder(creator)
            && ((shape.isRecord() && creator.getKind() == ElementKind.CONSTRUCTOR)
                || !(takesFieldsByName(creator) || namesAllParameters(creator)));
    List<Member> passed = new ArrayList<>();
    for (int i = 0; i < creator.getParameters().size(); i++) {
      VariableElement parameter = creator.getParameters().get(i);
      Member member = inOrder ? members.get(i) : memberFor(parameter);
      if (member == null || passed.contains(member)) {
        String name = Jackson.name(List.of(parameter)).orElse(parameter.getSimpleName().toString());
        member = new Member(name, parameter, parameterTypes(creator).get(i));
        members.add(member);
      }
      member.parameter = parameter;
      passed.add(member);
    }
    return passed;
  }

  private @Nullable Member memberFor(VariableElement parameter) {
    Member member = Jackson.name(List.of(parameter)).map(this::named).orElse(null);
    return member != null ? member : named(parameter.getSimpleName().toString());
  }

  private @Nullable Member named(String name) {
    return members.stream()
        .filter(member -> member.name.equals(name) || member.jsonName().equals(name))
        .findFirst()
        .orElse(null);
  }

  private void checkAnnotations() {
    Set<Element> used = new LinkedHashSet<>();
    members.forEach(member -> used.addAll(member.declarations()));
    for (Member member : members) {
      if (!isIgnored(member)) {
        member.declarations().forEach(it -> shapes.checkAnnotations(it, shape.usage()));
      }
    }
    ElementFilter.constructorsIn(shape.element().getEnclosedElements())
        .forEach(constructor -> shapes.checkAnnotations(constructor, shape.usage()));
    for (ExecutableElement method : methods) {
      if (!used.contains(method)) {
        shapes.checkAnnotations(method, shape.usage());
        // Only fields are written, so a computed property would silently be missing.
        if (shape.usage() != Usage.EVENT
            && method.getParameters().isEmpty()
            && Stream.of("JsonProperty", "JsonGetter")
                .anyMatch(it -> Jackson.find(method, it).isPresent())) {
          shapes.fault(
              method, Message.UNSUPPORTED_JACKSON, "@JsonProperty", Shapes.describe(method));
        }
      }
    }
  }

  private boolean isIgnored(Member member) {
    return Jackson.isIgnored(member.declarations())
        || Jackson.ignoredNames(classes).contains(member.jsonName());
  }

  private Map<Member, Property> properties() {
    Map<String, Member> byName = new LinkedHashMap<>();
    for (Member member : members) {
      if (isIgnored(member) || (shape.usage() == Usage.EVENT && isOutOfReach(member))) {
        continue;
      }
      String name = member.jsonName();
      String owner = Shapes.describe(member.declaration);
      Member other = byName.putIfAbsent(name, member);
      if (other != null) {
        shapes.fault(
            member.declaration,
            Message.DUPLICATE_JSON_NAME,
            Shapes.describe(other.declaration),
            owner,
            name);
      }
      if (shape.usage() != Usage.EVENT && (name.equals("$twofold") || name.equals("$removed"))) {
        shapes.fault(member.declaration, Message.RESERVED_JSON_NAME, owner, name);
      }
    }
    Map<Member, Property> properties = new LinkedHashMap<>();
    byName.values().forEach(member -> properties.put(member, property(member, byName.keySet())));
    return properties;
  }

  /** A constant field cannot be set, and a record's is set only by its creator. */
  private boolean isOutOfReach(Member member) {
    return member.parameter == null
        && member.setter == null
        && (shape.isRecord()
            || (member.declaration instanceof VariableElement field
                && field.getConstantValue() != null));
  }

  private Property property(Member member, Set<String> jsonNames) {
    TypeElement owner = Members.enclosingType(member.declaration);
    Shapes.Site site =
        new Shapes.Site(
            shape.usage(),
            member.declaration,
            Shapes.describe(member.declaration),
            Jackson.isString(member.declarations()));
    return new Property(
        member.name,
        owner,
        member.declaration.getKind() == ElementKind.FIELD
            ? (VariableElement) member.declaration
            : null,
        shapes.shape(typeOf(member), site),
        member.jsonName(),
        lookupNames(member, jsonNames),
        member.getter,
        shape.usage() == Usage.EVENT && member.parameter == null ? member.setter : null,
        elements.getBinaryName(owner) + "#" + member.name);
  }

  private List<String> lookupNames(Member member, Set<String> jsonNames) {
    String name = member.jsonName();
    if (shape.usage() != Usage.EVENT) {
      return List.of(name);
    }
    Set<String> names = new LinkedHashSet<>(List.of(name));
    names.addAll(Jackson.aliases(member.declarations()));
    List<String> guesses = new ArrayList<>(List.of(flipFirst(name)));
    if (!shape.isRecord() && name.equals(member.name)) {
      guesses.addAll(List.of(beanName(member), flipFirst(beanName(member))));
    }
    // A guess never takes the value that is meant for another property.
    guesses.removeAll(jsonNames);
    names.addAll(guesses);
    return List.copyOf(names);
  }

  /** In an event, a value has the type of the parameter that receives it. */
  private TypeMirror typeOf(Member member) {
    if (shape.usage() == Usage.EVENT && member.parameter != null) {
      ExecutableElement creator =
          (ExecutableElement) Objects.requireNonNull(member.parameter.getEnclosingElement());
      return parameterTypes(creator).get(creator.getParameters().indexOf(member.parameter));
    }
    return shape.usage() == Usage.EVENT && member.setter != null
        ? parameterTypes(member.setter).getFirst()
        : member.type;
  }

  private @Nullable ExecutableElement method(List<String> names, int arity, TypeMirror type) {
    for (ExecutableElement method : methods) {
      if (names.contains(method.getSimpleName().toString())
          && !Members.isStatic(method)
          && method.getParameters().size() == arity
          && (arity == 0 || isSameErasure(parameterTypes(method).getFirst(), type))) {
        return method;
      }
    }
    return null;
  }

  private List<? extends TypeMirror> parameterTypes(ExecutableElement method) {
    return ((ExecutableType) types.asMemberOf(shape.type(), method)).getParameterTypes();
  }

  private boolean isSameErasure(TypeMirror first, TypeMirror second) {
    return types.isSameType(types.erasure(first), types.erasure(second));
  }

  /** A boolean field {@code isOpen} is the bean property {@code open}. */
  private static String beanName(Member member) {
    return member.type.getKind() == TypeKind.BOOLEAN && member.name.matches("is\\p{Lu}.*")
        ? flipFirst(member.name.substring(2))
        : member.name;
  }

  private static String capitalise(String name) {
    return Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  private static String flipFirst(String name) {
    char first = name.charAt(0);
    return Character.isUpperCase(first)
        ? Character.toLowerCase(first) + name.substring(1)
        : capitalise(name);
  }
}
