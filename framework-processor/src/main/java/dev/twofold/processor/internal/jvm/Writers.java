package dev.twofold.processor.internal.jvm;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.twofold.processor.internal.shape.Construction;
import dev.twofold.processor.internal.shape.Container;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Property;
import dev.twofold.processor.internal.shape.ScalarKind;
import dev.twofold.processor.internal.shape.Shape;
import dev.twofold.processor.internal.shape.Usage;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.Elements;

/** Writes the streaming code that writes states. */
final class Writers {
  private final Scope scope;
  private final MemberAccess members;
  private final Keys keys;

  Writers(Scope scope, MemberAccess members, Keys keys) {
    this.scope = scope;
    this.members = members;
    this.keys = keys;
  }

  /** Returns the name of the method that writes an object. */
  String object(ObjectShape shape) {
    return object(shape, List.of());
  }

  /** Takes the tag's name and value, if there is one. */
  private String object(ObjectShape shape, List<String> tag) {
    return scope.method(
        List.of("write", shape, tag),
        (tag.isEmpty() ? "write" : "writeTagged") + scope.simpleName(shape.type()),
        method -> {
          start(method, scope.name(shape.type()));
          if (tag.isEmpty() && !shape.element().getModifiers().contains(Modifier.FINAL)) {
            method
                .beginControlFlow("if (value.getClass() != $L)", scope.classOf(shape.type()))
                .addStatement(unknownClass(shape))
                .endControlFlow();
          }
          checkConstructor(method, shape);
          method.addStatement("json.writeStartObject()");
          if (!tag.isEmpty()) {
            method.addStatement("json.writeStringField($L)", Scope.strings(tag));
          }
          properties(
              method,
              shape,
              shape.properties().stream()
                  .filter(it -> tag.isEmpty() || !it.jsonName().equals(tag.get(0)))
                  .toList());
          method.addStatement("json.writeEndObject()");
        });
  }

  /** A reload runs a record's constructor again, so that must leave its values as they are. */
  private void checkConstructor(MethodSpec.Builder method, ObjectShape shape) {
    Construction construction = shape.construction();
    List<Property> compared =
        shape.properties().stream()
            .filter(
                it -> it.shape() instanceof Shape.Scalar || it.shape() instanceof Shape.EnumShape)
            .toList();
    if (!shape.isRecord()
        || compared.isEmpty()
        || construction.creator() == null
        || scope.elements.getOrigin(construction.creator()) != Elements.Origin.EXPLICIT) {
      return;
    }
    List<CodeBlock> arguments =
        construction.arguments().stream()
            .map(it ->
                it.property() == null
                    ? Readers.zero(scope, it.type())
                    : members.get(shape, it.property(), "value"))
            .toList();
    method.addStatement(
        "$T reloaded = $L",
        scope.name(shape.type()),
        members.create(shape, construction.creator(), arguments));
    for (Property property : compared) {
      method.addStatement(
          "$T.unchanged($S, $L, $L)",
          Library.STATES,
          property.jsonName(),
          members.get(shape, property, "value"),
          members.get(shape, property, "reloaded"));
    }
  }

  private void properties(MethodSpec.Builder method, ObjectShape shape, List<Property> properties) {
    boolean mayFail = properties.stream().anyMatch(property -> mayFail(property.shape()));
    if (mayFail) {
      method
          .addStatement("$T object = json.getOutputContext()", Library.STREAM_CONTEXT)
          .beginControlFlow("try");
    }
    for (Property property : properties) {
      method
          .addStatement("json.writeFieldName($S)", property.jsonName())
          .addStatement(write(property.shape(), members.get(shape, property, "value"), 0));
    }
    if (mayFail) {
      method
          .nextControlFlow("catch ($T e)", Library.BAD_VALUE)
          .addStatement("throw e.in(object.getCurrentName())")
          .endControlFlow();
    }
  }

  private static boolean mayFail(Shape shape) {
    return shape instanceof Shape.Scalar scalar
        ? Set.of(
                ScalarKind.FLOAT, ScalarKind.DOUBLE, ScalarKind.BIG_DECIMAL, ScalarKind.BIG_INTEGER)
            .contains(scalar.kind())
        : !(shape instanceof Shape.EnumShape);
  }

  /** Takes how many lambdas enclose the code, each with a generator of its own. */
  private CodeBlock write(Shape shape, CodeBlock value, int depth) {
    String json = generator(depth);
    if (shape instanceof ObjectShape object) {
      return CodeBlock.of("$L($L, $L)", object(object), value, json);
    }
    if (shape instanceof Shape.Polymorphic choice) {
      return CodeBlock.of("$L($L, $L)", polymorphic(choice), value, json);
    }
    if (shape instanceof Shape.JsonShape) {
      return CodeBlock.of("$T.write($L, $L)", Library.JSON_VALUE, value, json);
    }
    if (shape instanceof Shape.OptionalShape optional) {
      CodeBlock content =
          CodeBlock.of(
              "$T.unwrap($L)",
              Library.WRITE,
              typed(value, shape, Optional.class, optional.value()));
      return write(optional.value(), content, depth);
    }
    if (shape instanceof Shape.Sequence sequence) {
      CodeBlock element = lambda(sequence.element(), depth + 1);
      return sequence.container() == Container.ARRAY
          ? CodeBlock.of(
              "$T.<$T>array($L, $L, $L)",
              Library.WRITE,
              scope.name(sequence.element().type()).box(),
              value,
              json,
              element)
          : CodeBlock.of(
              "$T.collection($L, $L, $L)",
              Library.WRITE,
              typed(value, shape, Collection.class, sequence.element()),
              json,
              element);
    }
    if (shape instanceof Shape.MapShape map) {
      CodeBlock key = CodeBlock.of("key$L", depth + 1);
      return CodeBlock.of(
          "$T.map($L, $L, $L -> $L, $L)",
          Library.WRITE,
          typed(value, shape, Map.class, map.key(), map.value()),
          json,
          key,
          keys.print(map.key(), key),
          lambda(map.value(), depth + 1));
    }
    return scalar(shape, value, json);
  }

  private CodeBlock scalar(Shape shape, CodeBlock value, String json) {
    if (Keys.isString(shape)) {
      return CodeBlock.of("$L.writeString($L)", json, value);
    }
    boolean asString = shape instanceof Shape.Scalar scalar && scalar.asString();
    return switch (asString ? TypeKind.OTHER : shape.type().getKind()) {
      case BOOLEAN -> CodeBlock.of("$L.writeBoolean($L)", json, value);
      case BYTE, SHORT, INT, LONG -> CodeBlock.of("$L.writeNumber($L)", json, value);
      case FLOAT, DOUBLE ->
          CodeBlock.of(
              "$T.$LValue($L, $L)", Library.WRITE, TypeName.get(shape.type()), value, json);
      default -> CodeBlock.of("$L.write($L, $L)", keys.scalar(shape, Usage.STATE), value, json);
    };
  }

  private CodeBlock lambda(Shape element, int depth) {
    CodeBlock item = CodeBlock.of("item$L", depth);
    return CodeBlock.of("($L, $L) -> $L", item, generator(depth), write(element, item, depth));
  }

  /** Casts a container that generated code holds as {@code Object}. */
  private CodeBlock typed(CodeBlock value, Shape shape, Class<?> container, Shape... parts) {
    if (scope.canName(shape.type())) {
      return value;
    }
    TypeName[] arguments =
        Stream.of(parts).map(part -> scope.name(part.type())).toArray(TypeName[]::new);
    return CodeBlock.of(
        "($T) $L", ParameterizedTypeName.get(ClassName.get(container), arguments), value);
  }

  private String polymorphic(Shape.Polymorphic shape) {
    return scope.method(
        List.of("write", shape.type().toString()),
        "writeAny" + scope.simpleName(shape.type()),
        method -> {
          start(method, ClassName.OBJECT);
          for (Shape.Subtype subtype : shape.subtypes()) {
            DeclaredType type = subtype.shape().type();
            method
                .beginControlFlow("if (value.getClass() == $L)", scope.classOf(type))
                .addStatement(
                    "$L(($T) value, json)",
                    object(subtype.shape(), List.of(shape.tagProperty(), subtype.tags().get(0))),
                    scope.name(type))
                .addStatement("return")
                .endControlFlow();
          }
          method.addStatement(unknownClass(shape));
        });
  }

  private CodeBlock unknownClass(Shape shape) {
    return CodeBlock.of(
        "throw $T.unknownClass(value, $S)", Library.WRITE, scope.simpleName(shape.type()));
  }

  private static String generator(int depth) {
    return depth == 0 ? "json" : "out" + depth;
  }

  /** Gives a method a writer's signature, and the handling of null. */
  static MethodSpec.Builder start(MethodSpec.Builder method, TypeName type) {
    return method
        .addParameter(type, "value")
        .addParameter(Library.GENERATOR, "json")
        .addException(IOException.class)
        .beginControlFlow("if (value == null)")
        .addStatement("json.writeNull()")
        .addStatement("return")
        .endControlFlow();
  }
}
