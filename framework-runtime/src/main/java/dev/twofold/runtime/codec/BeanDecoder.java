package dev.twofold.runtime.codec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.twofold.annotations.Json;
import dev.twofold.runtime.spi.Decoder;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a record or a class for {@link Json#as}, by the rules of a generated event reader. */
@SuppressWarnings("NullAway") // It cannot follow a type argument that may be null.
final class BeanDecoder implements Decoder<@Nullable Object> {
  private final JavaType type;
  private final List<Part> parts = new ArrayList<>();
  private final List<Part> arguments = new ArrayList<>();
  private final MethodHandle creator;
  private final Fields fields;

  private final class Part {
    final String name;
    final List<AnnotatedElement> declarations;
    @Nullable Field field;
    JavaType type;
    @Nullable MethodHandle setter;
    Decoder<?> decoder = _ -> null;
    Decoder<?> keyDecoder = _ -> null;
    @Nullable Object absent;

    Part(String name, JavaType type, List<? extends AnnotatedElement> declarations) {
      this.name = name;
      this.type = type;
      this.declarations = new ArrayList<>(declarations);
    }

    String jsonName() {
      return Jackson.name(BeanDecoder.this.type.getRawClass(), name, declarations);
    }
  }

  BeanDecoder(JavaType type) {
    this.type = type;
    Class<?> raw = type.getRawClass();
    List<Bean.Member> members = Bean.of(raw).members();
    for (Bean.Member member : members) {
      Field field = member.field();
      Part part =
          new Part(field.getName(), resolve(field, field.getGenericType()), member.declarations());
      part.field = field;
      if (!raw.isRecord()) {
        part.setter =
            member.setter() != null
                ? handle(member.setter())
                : Access.setter(field.getDeclaringClass(), field.getName());
      }
      parts.add(part);
    }
    Executable chosen = creator(raw);
    bind(chosen);
    creator = handle(chosen);
    if (!raw.isRecord()) {
      Bean.methods(raw).filter(this::isLoneSetter).forEach(this::addSetter);
    }
    Set<String> taken =
        parts.stream().filter(this::isRead).map(Part::jsonName).collect(Collectors.toSet());
    fields =
        new Fields(parts.stream().map(part -> names(part, taken)).toArray(Fields.Field[]::new));
  }

  /** Finds the decoders of the parts, which may lead back to this one. */
  void link(ClassDecoders decoders) {
    for (Part part : parts) {
      Class<?> raw = part.type.getRawClass();
      part.absent = raw.isPrimitive() ? Array.get(Array.newInstance(raw, 1), 0) : null;
      if (isRead(part)) {
        part.decoder = decoders.decoder(part.type);
        part.keyDecoder =
            part.decoder instanceof BeanDecoder record ? record::readKey : part.decoder;
        if (raw == Optional.class) {
          part.absent = Optional.empty();
        }
      }
    }
  }

  @Override
  public @Nullable Object read(JsonParser json) throws IOException {
    if (Read.isNull(json)) {
      return null;
    }
    Map<Part, @Nullable Object> values = new HashMap<>();
    Fields.Cursor cursor = fields.open(json);
    while (cursor.next()) {
      Part part = parts.get(cursor.index());
      try {
        values.put(part, part.decoder.read(cursor.value()));
      } catch (RuntimeException e) {
        cursor.failed(e);
      }
    }
    return build(values);
  }

  @Nullable Object readKey(JsonParser json) throws IOException {
    if (Read.isNull(json)) {
      return null;
    }
    Read.array(json);
    Map<Part, @Nullable Object> values = new HashMap<>();
    for (Part part : parts) {
      if (isRead(part)) {
        values.put(part, part.keyDecoder.read(Read.component(json)));
      }
    }
    Read.endOfKey(json);
    return build(values);
  }

  private Object build(Map<Part, @Nullable Object> values) {
    try {
      Object value =
          creator.invokeWithArguments(
              arguments.stream().map(part -> values.getOrDefault(part, part.absent)).toArray());
      for (Part part : parts) {
        if (part.setter != null && values.containsKey(part)) {
          part.setter.invokeWithArguments(value, values.get(part));
        }
      }
      return value;
    } catch (Throwable e) {
      throw Access.rethrow(e);
    }
  }

  private Executable creator(Class<?> raw) {
    List<Executable> constructors = new ArrayList<>(List.of(raw.getDeclaredConstructors()));
    constructors.sort(Comparator.comparingInt(constructor -> -constructor.getParameterCount()));
    List<Predicate<Executable>> rules =
        raw.isRecord()
            ? List.of(this::takesFieldsInOrder)
            : List.of(
                it ->
                    it.getParameterCount() > 0
                        && all(it, part -> Jackson.name(List.of(part)).isPresent()),
                it -> it.getParameterCount() == 0,
                it -> all(it, parameter -> partFor(parameter) != null),
                this::takesFieldsInOrder);
    return Stream.concat(
            Stream.concat(constructors.stream(), Stream.of(raw.getDeclaredMethods()))
                .filter(candidate -> candidate.isAnnotationPresent(JsonCreator.class)),
            rules.stream().flatMap(rule -> constructors.stream().filter(rule)))
        .findFirst()
        .orElseThrow(() -> unnamedParameters(raw));
  }

  private void bind(Executable chosen) {
    Parameter[] parameters = chosen.getParameters();
    boolean isNamed =
        all(chosen, it -> it.isNamePresent() || Jackson.name(List.of(it)).isPresent());
    boolean inOrder =
        takesFieldsInOrder(chosen)
            && (type.isRecordType()
                || !isNamed
                || !all(
                    chosen, it -> partFor(it) != null || Jackson.name(List.of(it)).isPresent()));
    if (!inOrder && !isNamed) {
      throw unnamedParameters(type.getRawClass());
    }
    for (int i = 0; i < parameters.length; i++) {
      JavaType declared = resolve(chosen, parameters[i].getParameterizedType());
      Part part = inOrder ? parts.get(i) : partFor(parameters[i]);
      if (part == null) {
        part = new Part(parameters[i].getName(), declared, List.of());
        parts.add(part);
      }
      part.declarations.add(parameters[i]);
      part.type = declared;
      part.setter = null;
      arguments.add(part);
    }
  }

  private boolean isLoneSetter(Method method) {
    return method.getParameterCount() == 1
        && (Jackson.name(List.of(method)).isPresent()
            || (method.getName().matches("set\\p{Lu}.*")
                && Modifier.isPublic(method.getModifiers())))
        && parts.stream()
            .flatMap(part -> part.declarations.stream())
            .noneMatch(
                known -> known instanceof Method other && other.getName().equals(method.getName()));
  }

  private void addSetter(Method method) {
    String name =
        method.getName().matches("set\\p{Lu}.*")
            ? Bean.flipFirst(method.getName().substring(3))
            : method.getName();
    JavaType declared = resolve(method, method.getGenericParameterTypes()[0]);
    Part part = named(Jackson.name(List.of(method)).orElse(name));
    if (part == null) {
      part = new Part(name, declared, List.of());
      parts.add(part);
    }
    part.declarations.add(method);
    if (!arguments.contains(part)) {
      part.type = declared;
      part.setter = handle(method);
    }
  }

  private Fields.Field names(Part part, Set<String> taken) {
    if (!isRead(part)) {
      return Fields.field();
    }
    String name = part.jsonName();
    Set<String> names = new LinkedHashSet<>(List.of(name));
    names.addAll(Jackson.aliases(part.declarations));
    List<String> guesses = new ArrayList<>(List.of(Bean.flipFirst(name)));
    if (!type.isRecordType() && part.field != null && name.equals(part.name)) {
      String bean = Bean.beanName(part.field);
      guesses.addAll(List.of(bean, Bean.flipFirst(bean)));
    }
    guesses.removeAll(taken);
    names.addAll(guesses);
    return new Fields.Field(List.copyOf(names), true);
  }

  private boolean isRead(Part part) {
    return !Jackson.isIgnored(type.getRawClass(), part.jsonName(), part.declarations);
  }

  private boolean takesFieldsInOrder(Executable candidate) {
    return List.of(candidate.getParameterTypes())
        .equals(
            Bean.of(type.getRawClass()).members().stream()
                .map(it -> it.field().getType())
                .toList());
  }

  private @Nullable Part partFor(Parameter parameter) {
    Part part = Jackson.name(List.of(parameter)).map(this::named).orElse(null);
    return part != null ? part : named(parameter.getName());
  }

  private @Nullable Part named(String name) {
    return parts.stream()
        .filter(part -> part.name.equals(name) || part.jsonName().equals(name))
        .findFirst()
        .orElse(null);
  }

  private JavaType resolve(java.lang.reflect.Member member, Type declared) {
    JavaType owner = type.findSuperType(member.getDeclaringClass());
    return TypeFactory.defaultInstance().resolveMemberType(declared, owner.getBindings());
  }

  private static boolean all(Executable creator, Predicate<Parameter> test) {
    return Stream.of(creator.getParameters()).allMatch(test);
  }

  private static MethodHandle handle(Executable member) {
    return member instanceof Method
        ? Access.method(member.getDeclaringClass(), member.getName(), member.getParameterTypes())
        : Access.constructor(member.getDeclaringClass(), member.getParameterTypes());
  }

  private static IllegalArgumentException unnamedParameters(Class<?> type) {
    return new IllegalArgumentException(
        type.getName()
            + " cannot be built from JSON. Make it a record, or give it a constructor with no"
            + " parameters or one whose parameters have @JsonProperty");
  }
}
