package dev.twofold.runtime.codec;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a record or a class that no signature names, such as an emitted body's. Each class
 * is inspected once.
 *
 * @param members every instance field that is not transient, a superclass's first
 * @param written those that JSON has, beside the tag
 * @param tagProperty the name of the tag, if the class has {@code JsonTypeInfo}
 */
record Bean(List<Member> members, List<Written> written, @Nullable String tagProperty, String tag) {
  private static final MethodType GETTER = MethodType.methodType(Object.class, Object.class);
  private static final ClassValue<Bean> BEANS =
      new ClassValue<>() {
        @Override
        protected Bean computeValue(Class<?> type) {
          return inspect(type);
        }
      };

  /**
   * A field.
   *
   * @param declarations the field and the accessors that may carry its annotations
   */
  record Member(
      Field field, @Nullable Method setter, String jsonName, List<AnnotatedElement> declarations) {}

  /** A field that is written. */
  record Written(String slot, String jsonName, boolean asString, MethodHandle getter) {
    @Nullable Object get(Object owner) {
      try {
        return (Object) getter.invokeExact(owner);
      } catch (Throwable e) {
        throw Access.rethrow(e);
      }
    }
  }

  static Bean of(Class<?> type) {
    return BEANS.get(type);
  }

  /** Returns whether a class is or extends one of the JDK's, whose fields are out of reach. */
  static boolean isPlatform(Class<?> type) {
    Class<?> parent = type.getSuperclass();
    return type.getName().startsWith("java.")
        || type.getName().startsWith("javax.")
        || type.isHidden()
        || (parent != null
            && parent != Object.class
            && parent != Record.class
            && isPlatform(parent));
  }

  /** A boolean field {@code isOpen} is the bean property {@code open}. */
  static String beanName(Field field) {
    return field.getType() == boolean.class && field.getName().matches("is\\p{Lu}.*")
        ? flipFirst(field.getName().substring(2))
        : field.getName();
  }

  static String flipFirst(String name) {
    char first = name.charAt(0);
    return Character.isUpperCase(first)
        ? Character.toLowerCase(first) + name.substring(1)
        : capitalise(name);
  }

  private static String capitalise(String name) {
    return Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  private static Bean inspect(Class<?> type) {
    List<Member> members = fields(type).map(field -> member(type, field)).toList();
    String tagProperty = Jackson.tagProperty(type).orElse(null);
    List<Written> written =
        members.stream()
            .filter(member -> !Jackson.isIgnored(type, member.jsonName(), member.declarations()))
            .filter(member -> !member.jsonName().equals(tagProperty))
            .map(Bean::written)
            .toList();
    return new Bean(members, written, tagProperty, Jackson.tags(type).getFirst());
  }

  private static Stream<Field> fields(Class<?> type) {
    if (type.isRecord()) {
      return Stream.of(type.getRecordComponents()).map(part -> Access.field(type, part.getName()));
    }
    Class<?> parent = type.getSuperclass();
    return Stream.concat(
        parent == null ? Stream.empty() : fields(parent),
        Stream.of(type.getDeclaredFields())
            .filter(field -> !field.isSynthetic())
            .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0));
  }

  private static Member member(Class<?> type, Field field) {
    String name = field.getName();
    String bean = capitalise(beanName(field));
    Method getter =
        method(
            type,
            type.isRecord()
                ? List.of(name)
                : List.of(name, "get" + capitalise(name), "get" + bean, "is" + bean));
    Method setter =
        type.isRecord()
            ? null
            : method(type, List.of("set" + capitalise(name), "set" + bean), field.getType());
    List<AnnotatedElement> declarations = new ArrayList<>(List.of(field));
    Stream.of(getter, setter).filter(Objects::nonNull).forEach(declarations::add);
    return new Member(field, setter, Jackson.name(type, name, declarations), declarations);
  }

  private static @Nullable Method method(
      Class<?> type, List<String> names, Class<?>... parameters) {
    return methods(type)
        .filter(method -> names.contains(method.getName()))
        .filter(method -> Arrays.equals(method.getParameterTypes(), parameters))
        .findFirst()
        .orElse(null);
  }

  static Stream<Method> methods(Class<?> type) {
    return Jackson.supertypes(type).stream()
        .flatMap(owner -> Stream.of(owner.getDeclaredMethods()))
        .filter(method -> !method.isSynthetic() && !Modifier.isStatic(method.getModifiers()));
  }

  private static Written written(Member member) {
    Class<?> owner = member.field().getDeclaringClass();
    String name = member.field().getName();
    return new Written(
        owner.getName() + "#" + name,
        member.jsonName(),
        Jackson.isString(member.declarations()),
        Access.getter(owner, name).asType(GETTER));
  }
}
