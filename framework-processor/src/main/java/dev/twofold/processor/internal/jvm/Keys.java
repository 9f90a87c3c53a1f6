package dev.twofold.processor.internal.jvm;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.twofold.processor.internal.shape.Construction;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Property;
import dev.twofold.processor.internal.shape.ScalarKind;
import dev.twofold.processor.internal.shape.Shape;
import dev.twofold.processor.internal.shape.Usage;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.type.TypeMirror;

/** Writes the code that turns the keys of maps and partitions into text and back. */
final class Keys {
  private final Scope scope;
  private final MemberAccess members;

  Keys(Scope scope, MemberAccess members) {
    this.scope = scope;
    this.members = members;
  }

  /** Returns the constant that reads and writes a scalar or an enum. */
  CodeBlock scalar(Shape shape, Usage usage) {
    if (shape instanceof Shape.Scalar scalar) {
      boolean isBig =
          scalar.kind() == ScalarKind.BIG_DECIMAL || scalar.kind() == ScalarKind.BIG_INTEGER;
      String prefix = isBig && usage == Usage.STATE ? "STORED_" : "";
      return CodeBlock.of(
          "$T.$L",
          Library.SCALARS,
          prefix + scalar.kind() + (scalar.asString() ? "_AS_STRING" : ""));
    }
    TypeMirror type = shape.type();
    return CodeBlock.of(
        "$L",
        scope.constant(
            List.of("enum", scope.types.asElement(type)),
            scope.simpleName(type) + "Names",
            ParameterizedTypeName.get(Library.SCALAR, scope.name(type)),
            () -> CodeBlock.of("$T.ofEnum($L)", Library.SCALARS, scope.classOf(type))));
  }

  /** Returns the text of a key, which is null for null. */
  CodeBlock print(Shape shape, CodeBlock key) {
    if (shape instanceof ObjectShape record) {
      return CodeBlock.of("$T.key($L, $T::$L)", Library.WRITE, key, scope.self, writer(record));
    }
    return isString(shape) ? key : CodeBlock.of("$L.print($L)", scalar(shape, Usage.STATE), key);
  }

  /** Returns the key that a text stands for. */
  CodeBlock parse(Shape shape, Usage usage, String text) {
    if (shape instanceof ObjectShape record) {
      return CodeBlock.of("$T.key($L, $T::$L)", Library.READ, text, scope.self, reader(record));
    }
    return isString(shape)
        ? CodeBlock.of("$L", text)
        : CodeBlock.of("$L.parse($L)", scalar(shape, usage), text);
  }

  static boolean isString(Shape shape) {
    return shape instanceof Shape.Scalar scalar && scalar.kind() == ScalarKind.STRING;
  }

  private String writer(ObjectShape record) {
    return scope.method(
        List.of("writeKey", record),
        "write" + scope.simpleName(record.type()) + "Key",
        method -> {
          Writers.start(method, scope.name(record.type())).addStatement("json.writeStartArray()");
          for (Property part : record.properties()) {
            CodeBlock value = members.get(record, part, "value");
            if (part.shape() instanceof ObjectShape inner) {
              method.addStatement("$L($L, json)", writer(inner), value);
            } else {
              // A key is text, so a long in it is exact without quotes.
              Shape bare =
                  part.shape() instanceof Shape.Scalar scalar
                      ? new Shape.Scalar(scalar.type(), scalar.kind(), false)
                      : part.shape();
              method.addStatement("$L.write($L, json)", scalar(bare, Usage.STATE), value);
            }
          }
          method.addStatement("json.writeEndArray()");
        });
  }

  private String reader(ObjectShape record) {
    return scope.method(
        List.of("readKey", record),
        "read" + scope.simpleName(record.type()) + "Key",
        method -> {
          TypeName type = scope.name(record.type());
          Readers.start(method, type).addStatement("$T.array(json)", Library.READ);
          List<CodeBlock> arguments = new ArrayList<>();
          for (Construction.Argument argument : record.construction().arguments()) {
            Property part = argument.property();
            CodeBlock json = CodeBlock.of("$T.component(json)", Library.READ);
            if (part == null) {
              arguments.add(Readers.zero(scope, argument.type()));
            } else if (part.shape() instanceof ObjectShape inner) {
              arguments.add(CodeBlock.of("$L($L)", reader(inner), json));
            } else {
              arguments.add(readScalar(part.shape(), record.usage(), json));
            }
          }
          method
              .addStatement(
                  "$T key = $L",
                  type,
                  members.create(record, record.construction().creator(), arguments))
              .addStatement("$T.endOfKey(json)", Library.READ)
              .addStatement("return key");
        });
  }

  CodeBlock readScalar(Shape shape, Usage usage, CodeBlock json) {
    if (shape.type().getKind().isPrimitive()) {
      return CodeBlock.of("$T.$LValue($L)", Library.READ, TypeName.get(shape.type()), json);
    }
    return isString(shape)
        ? CodeBlock.of("$T.string($L)", Library.READ, json)
        : CodeBlock.of("$L.read($L)", scalar(shape, usage), json);
  }
}
