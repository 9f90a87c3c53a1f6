package dev.twofold.processor.internal.jvm;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.twofold.processor.internal.shape.Construction;
import dev.twofold.processor.internal.shape.Container;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Property;
import dev.twofold.processor.internal.shape.Shape;
import dev.twofold.processor.internal.shape.Usage;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Writes the streaming code that reads events and states. */
final class Readers {
  private final Scope scope;
  private final MemberAccess members;
  private final Keys keys;

  /**
   * Where a value is read.
   *
   * @param initial what a field's initialiser has put there
   * @param depth how many lambdas enclose the code, each with a parser of its own
   */
  private record Spot(Usage usage, String slot, CodeBlock initial, int depth) {
    String json() {
      return depth == 0 ? "in" : "in" + depth;
    }

    Spot inner(String step, int lambdas) {
      return new Spot(usage, slot + step, CodeBlock.of("null"), depth + lambdas);
    }
  }

  Readers(Scope scope, MemberAccess members, Keys keys) {
    this.scope = scope;
    this.members = members;
    this.keys = keys;
  }

  /** Returns the constant that decodes a body or metadata. Each use gets an object of its own. */
  String decoder(Shape shape, String use) {
    TypeMirror type = shape.type();
    return scope.constant(
        List.of("decoder", use, TypeName.get(type).toString()),
        scope.simpleName(type) + use + "Decoder",
        ParameterizedTypeName.get(Library.DECODER, scope.name(type)),
        () -> {
          if (shape instanceof Shape.JsonShape) {
            return CodeBlock.of("$T::read", Library.JSON_VALUE);
          }
          Spot spot = new Spot(Usage.EVENT, "", CodeBlock.of("null"), 0);
          CodeBlock decoder =
              CodeBlock.of(
                  "json -> $L", read(shape, spot, CodeBlock.of("$T.object(json)", Library.READ)));
          return use.isEmpty() && Sharing.isShareable(shape)
              ? CodeBlock.of(
                  "new $T<$T>($L, $L)",
                  Library.SHAREABLE,
                  scope.name(type),
                  scope.classOf(type),
                  decoder)
              : decoder;
        });
  }

  private CodeBlock read(Shape shape, Spot spot) {
    return read(shape, spot, CodeBlock.of("$L", spot.json()));
  }

  private CodeBlock read(Shape shape, Spot spot, CodeBlock json) {
    if (shape instanceof ObjectShape object) {
      return CodeBlock.of("$L($L)", object(object), json);
    }
    if (shape instanceof Shape.Polymorphic choice) {
      return CodeBlock.of("$L($L)", polymorphic(choice, spot.usage()), json);
    }
    if (shape instanceof Shape.JsonShape) {
      return CodeBlock.of("$T.readField($L)", Library.JSON_VALUE, json);
    }
    if (shape instanceof Shape.OptionalShape optional) {
      return CodeBlock.of(
          "$T.ofNullable($L)", Optional.class, read(optional.value(), spot.inner("/0", 0), json));
    }
    if (shape instanceof Shape.Sequence sequence) {
      Spot inner = spot.inner("/0", 1);
      CodeBlock element = CodeBlock.of("$L -> $L", inner.json(), read(sequence.element(), inner));
      if (sequence.container() == Container.ARRAY) {
        return CodeBlock.of(
            "($T) $T.array($L, $L, $L)",
            scope.name(shape.type()),
            Library.READ,
            json,
            scope.classOf(((ArrayType) shape.type()).getComponentType()),
            element);
      }
      return CodeBlock.of(
          "$T.collection($L, $L, $L)",
          Library.READ,
          json,
          empty(shape, sequence.container(), List.of(sequence.element()), spot),
          element);
    }
    if (shape instanceof Shape.MapShape map) {
      Spot inner = spot.inner("/1", 1);
      String key = "key" + inner.depth();
      return CodeBlock.of(
          "$T.map($L, $L, $L -> $L, $L -> $L)",
          Library.READ,
          json,
          empty(shape, map.container(), List.of(map.key(), map.value()), spot),
          key,
          keys.parse(map.key(), spot.usage(), key),
          inner.json(),
          read(map.value(), inner));
    }
    return keys.readScalar(shape, spot.usage(), json);
  }

  private CodeBlock empty(Shape shape, Container container, List<Shape> parts, Spot spot) {
    TypeName[] arguments =
        parts.stream().map(part -> scope.name(part.type())).toArray(TypeName[]::new);
    TypeName type =
        scope.canName(shape.type())
            ? scope.name(shape.type())
            : ParameterizedTypeName.get(
                ClassName.get(container.isMap() ? Map.class : Collection.class), arguments);
    if (container == Container.ENUM_SET || container == Container.ENUM_MAP) {
      CodeBlock constants =
          CodeBlock.of("($T) $L", Class.class, scope.classOf(parts.get(0).type()));
      return container.isMap()
          ? CodeBlock.of("($T) new $T($L)", type, EnumMap.class, constants)
          : CodeBlock.of("($T) $T.noneOf($L)", type, EnumSet.class, constants);
    }
    if (spot.usage() == Usage.EVENT) {
      return CodeBlock.of(
          "new $T()", ParameterizedTypeName.get(ClassName.get(inEvent(container)), arguments));
    }
    String name =
        Scope.capitalise(
            spot.slot().substring(spot.slot().indexOf('#') + 1).replaceAll("/.", "Item"));
    String slot =
        scope.constant(
            List.of("slot", spot.slot(), scope.types.asElement(shape.type())),
            name + "Slot",
            Library.SLOTS.nestedClass("Slot"),
            () -> CodeBlock.of("SLOTS.slot($S, $L)", spot.slot(), scope.classOf(shape.type())));
    return CodeBlock.of("($T) $L.empty($L)", type, slot, spot.initial());
  }

  private static Class<?> inEvent(Container container) {
    return switch (container) {
      case LINKED_LIST -> LinkedList.class;
      case DEQUE, ARRAY_DEQUE -> ArrayDeque.class;
      case SET, HASH_SET -> HashSet.class;
      case LINKED_SET -> LinkedHashSet.class;
      case SORTED_SET -> TreeSet.class;
      case MAP, HASH_MAP, LINKED_MAP -> LinkedHashMap.class;
      case SORTED_MAP -> TreeMap.class;
      default -> ArrayList.class;
    };
  }

  /** Returns the name of the method that reads an object. */
  String object(ObjectShape shape) {
    return scope.method(
        List.of("read", shape),
        (shape.usage() == Usage.STATE ? "load" : "read") + scope.simpleName(shape.type()),
        method -> {
          start(method, scope.name(shape.type()));
          if (shape.usage() == Usage.STATE && !shape.isRecord()) {
            fillInPlace(method, shape);
          } else {
            gatherThenBuild(method, shape);
          }
        });
  }

  /** A class in state is made first, so that its initialisers can give their collections' kinds. */
  private void fillInPlace(MethodSpec.Builder method, ObjectShape shape) {
    method.addStatement(
        "$T value = $L",
        scope.name(shape.type()),
        members.create(shape, shape.construction().creator(), List.of()));
    loop(
        method,
        shape,
        property -> {
          boolean isCollection =
              property.shape() instanceof Shape.Sequence
                  || property.shape() instanceof Shape.MapShape;
          CodeBlock initial =
              isCollection ? members.get(shape, property, "value") : CodeBlock.of("null");
          return members.set(
              shape,
              property,
              "value",
              read(property.shape(), new Spot(Usage.STATE, property.slot(), initial, 0)));
        });
    method.addStatement("return value");
  }

  private void gatherThenBuild(MethodSpec.Builder method, ObjectShape shape) {
    NameAllocator locals = new NameAllocator();
    Stream.of("json", "in", "fields", "value", "e", "dev", "java", "com", "org")
        .forEach(taken -> locals.newName(taken, taken));
    for (Property property : shape.properties()) {
      // A local must not hide a class or a constant, or clash with a lambda's parameter.
      String name =
          property.name().matches("(?!(in|key)\\d)\\p{Ll}.*")
              ? property.name()
              : "the" + property.name();
      CodeBlock absent =
          property.shape() instanceof Shape.OptionalShape
              ? CodeBlock.of("$T.empty()", Optional.class)
              : zero(property.type());
      method.addStatement(
          "$T $L = $L", scope.name(property.type()), locals.newName(name, property), absent);
    }
    loop(
        method,
        shape,
        property ->
            CodeBlock.of(
                "$L = $L",
                locals.get(property),
                read(
                    property.shape(),
                    new Spot(shape.usage(), property.slot(), CodeBlock.of("null"), 0))));

    Construction construction = shape.construction();
    List<CodeBlock> arguments =
        construction.arguments().stream()
            .map(it ->
                it.property() == null
                    ? zero(scope, it.type())
                    : CodeBlock.of("$L", locals.get(it.property())))
            .toList();
    CodeBlock created = members.create(shape, construction.creator(), arguments);
    List<CodeBlock> steps = new ArrayList<>();
    for (Property property : shape.properties()) {
      CodeBlock local = CodeBlock.of("$L", locals.get(property));
      if (!construction.takes(property)) {
        steps.add(assignIfPresent(shape, property, local));
      }
    }
    if (steps.isEmpty()) {
      method.addStatement("return $L", created);
      return;
    }
    method.addStatement("$T value = $L", scope.name(shape.type()), created);
    steps.forEach(method::addCode);
    method.addStatement("return value");
  }

  private CodeBlock assignIfPresent(ObjectShape shape, Property property, CodeBlock local) {
    CodeBlock isPresent = CodeBlock.of("fields.has($L)", shape.properties().indexOf(property));
    if (property.shape() instanceof Shape.OptionalShape
        && property.field() != null
        && property.setter() == null) {
      isPresent =
          CodeBlock.of("$L || $L == null", isPresent, members.get(shape, property, "value"));
    }
    return CodeBlock.builder()
        .beginControlFlow("if ($L)", isPresent)
        .addStatement(members.set(shape, property, "value", local))
        .endControlFlow()
        .build();
  }

  private void loop(
      MethodSpec.Builder method, ObjectShape shape, Function<Property, CodeBlock> assignment) {
    String fields =
        scope.constant(
            List.of("fields", shape),
            scope.simpleName(shape.type()) + "Fields",
            Library.FIELDS,
            () -> fields(shape));
    if (shape.properties().isEmpty()) {
      method.addStatement("$L.open(json).next()", fields);
      return;
    }
    method
        .addStatement("$T fields = $L.open(json)", Library.FIELDS.nestedClass("Cursor"), fields)
        .beginControlFlow("while (fields.next())")
        .addStatement("$T in = fields.value()", Library.PARSER)
        .beginControlFlow("try")
        .beginControlFlow("switch (fields.index())");
    for (Property property : shape.properties()) {
      method.addStatement(
          "case $L -> $L", shape.properties().indexOf(property), assignment.apply(property));
    }
    method
        .endControlFlow()
        .nextControlFlow("catch ($T e)", RuntimeException.class)
        .addStatement("fields.failed(e)")
        .endControlFlow()
        .endControlFlow();
  }

  private static CodeBlock fields(ObjectShape shape) {
    CodeBlock list =
        shape.properties().stream()
            .map(property ->
                shape.usage() == Usage.EVENT
                    ? CodeBlock.of(
                        "\nFACTS.field($S, $L)",
                        property.slot(),
                        Scope.strings(property.lookupNames()))
                    : CodeBlock.of("\n$T.field($S)", Library.FIELDS, property.jsonName()))
            .collect(CodeBlock.joining(","));
    return CodeBlock.of("new $T($>$>$L$<$<)", Library.FIELDS, list);
  }

  private String polymorphic(Shape.Polymorphic shape, Usage usage) {
    TypeName type = scope.name(shape.type());
    return scope.method(
        List.of("read", usage, shape.type().toString()),
        (usage == Usage.STATE ? "loadAny" : "readAny") + scope.simpleName(shape.type()),
        method -> {
          start(method, type)
              .addStatement("$1T object = $1T.read(json)", Library.JSON_VALUE)
              .addCode("return switch (object.tag($S)) {\n$>", shape.tagProperty());
          for (Shape.Subtype subtype : shape.subtypes()) {
            CodeBlock cast =
                scope.canName(subtype.shape().type())
                    ? CodeBlock.of("")
                    : CodeBlock.of("($T) ", type);
            method.addStatement(
                "case $L -> $L$L(object.parser())",
                Scope.strings(subtype.tags()),
                cast,
                object(subtype.shape()));
          }
          List<String> tags = shape.subtypes().stream().map(it -> it.tags().get(0)).toList();
          method
              .addStatement(
                  "default -> throw object.unknownTag($S, $L)",
                  shape.tagProperty(),
                  Scope.strings(tags))
              .addCode("$<};\n");
        });
  }

  /** Gives a method a reader's signature, and the handling of null. */
  static MethodSpec.Builder start(MethodSpec.Builder method, TypeName type) {
    return method
        .returns(type)
        .addParameter(Library.PARSER, "json")
        .addException(IOException.class)
        .beginControlFlow("if ($T.isNull(json))", Library.READ)
        .addStatement("return null")
        .endControlFlow();
  }

  /** Returns null, zero or false, with the exact type that picks an overload. */
  static CodeBlock zero(Scope scope, TypeMirror type) {
    return CodeBlock.of("($T) $L", scope.name(type), zero(type));
  }

  private static CodeBlock zero(TypeMirror type) {
    return CodeBlock.of(
        type.getKind() == TypeKind.BOOLEAN ? "false" : type.getKind().isPrimitive() ? "0" : "null");
  }
}
