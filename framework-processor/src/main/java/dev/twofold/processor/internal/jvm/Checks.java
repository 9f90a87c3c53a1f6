package dev.twofold.processor.internal.jvm;

import com.google.common.base.Suppliers;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.twofold.processor.internal.model.TableModel;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Property;
import dev.twofold.processor.internal.shape.ScalarKind;
import dev.twofold.processor.internal.shape.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the test that runs after every event: whether a state is sure to be storable. It looks
 * only at values that could be refused, and only so deep, so most states cost next to nothing.
 */
final class Checks {
  private static final int MAX_OBJECTS = 5;
  private static final int MAX_COLLECTIONS = 2;

  private final Scope scope;
  private final MemberAccess members;
  private final Map<List<Object>, Supplier<Optional<String>>> methods = new HashMap<>();

  /**
   * Where a value lies.
   *
   * @param table null unless the value goes into a column
   * @param objects how many objects are around it; so too {@code collections}
   */
  private record Place(@Nullable TableModel table, int objects, int collections) {
    Place inObject() {
      return new Place(table, objects + 1, collections);
    }

    Place inCollection() {
      return new Place(table, objects, collections + 1);
    }

    boolean isColumn() {
      return table != null && objects == 1 && collections == 0;
    }
  }

  Checks(Scope scope, MemberAccess members) {
    this.scope = scope;
    this.members = members;
  }

  /** Returns a condition on a state, unless it would always hold. */
  Optional<CodeBlock> isOrdinary(ObjectShape state, String value, @Nullable TableModel table) {
    return condition(state, CodeBlock.of("$L", value), new Place(table, 0, 0));
  }

  private Optional<CodeBlock> condition(Shape shape, CodeBlock value, Place place) {
    if (shape instanceof ObjectShape object) {
      return object(object, value, place);
    } else if (shape instanceof Shape.Polymorphic any) {
      return all(any.subtypes().stream().map(it -> object(it.shape(), value, place)));
    } else if (shape instanceof Shape.OptionalShape optional) {
      return condition(optional.value(), call("content", value), place);
    } else if (shape instanceof Shape.Sequence sequence) {
      return each("elements", sequence.element(), value, place);
    } else if (shape instanceof Shape.MapShape map) {
      return all(
          Stream.of(
              Optional.of(call("hasNoNullKey", value)).filter(_ -> place.collections() == 0),
              each("keys", map.key(), value, place),
              each("elements", map.value(), value, place)));
    }
    boolean mayBeRefused =
        shape instanceof Shape.Scalar scalar
            ? mayBeRefused(scalar.kind(), place)
            : shape instanceof Shape.JsonShape && place.table() != null;
    return mayBeRefused ? Optional.of(call("value", value)) : Optional.empty();
  }

  private static boolean mayBeRefused(ScalarKind kind, Place place) {
    return switch (kind) {
      case DOUBLE, FLOAT -> true;
      case STRING, CHAR -> place.table() != null;
      case BIG_DECIMAL, INSTANT, LOCAL_DATE, LOCAL_DATE_TIME, OFFSET_DATE_TIME -> place.isColumn();
      default -> false;
    };
  }

  private Optional<CodeBlock> each(String parts, Shape part, CodeBlock container, Place place) {
    if (place.collections() == MAX_COLLECTIONS) {
      return Optional.empty();
    }
    String name = "part" + place.collections();
    return condition(part, CodeBlock.of("$L", name), place.inCollection())
        .map(test -> call(parts, CodeBlock.of("$L, $L -> $L", container, name, test)));
  }

  private Optional<CodeBlock> object(ObjectShape shape, CodeBlock value, Place place) {
    if (place.objects() == MAX_OBJECTS) {
      return Optional.empty();
    }
    return methods
        .computeIfAbsent(List.of(shape, place), _ -> Suppliers.memoize(() -> method(shape, place)))
        .get()
        .map(name -> CodeBlock.of("$L($L)", name, value));
  }

  private Optional<String> method(ObjectShape shape, Place place) {
    TypeName type = scope.name(shape.type());
    return all(shape.properties().stream().map(it -> property(shape, it, place.inObject())))
        .map(test ->
            scope.method(
                List.of("isOrdinary", shape, place),
                "isOrdinary" + scope.simpleName(shape.type()),
                method ->
                    method
                        .returns(boolean.class)
                        .addParameter(Object.class, "object")
                        .beginControlFlow(
                            "if (!$L.isInstance(object))", scope.classOf(shape.type()))
                        .addStatement("return true")
                        .endControlFlow()
                        .addStatement("$1T value = ($1T) object", type)
                        .addStatement("return $L", test)));
  }

  private Optional<CodeBlock> property(ObjectShape owner, Property property, Place place) {
    CodeBlock value = members.get(owner, property, "value");
    TableModel table = place.table();
    boolean isIndexedText =
        table != null
            && place.isColumn()
            && table.columns().stream()
                .filter(it -> it.property().equals(property.jsonName()))
                .filter(it -> it.type() == TableModel.SqlType.TEXT)
                .anyMatch(it -> table.indexes().stream().anyMatch(on -> on.contains(it.name())));
    return all(
        Stream.of(
            condition(property.shape(), value, place),
            Optional.of(call("indexed", value)).filter(_ -> isIndexedText)));
  }

  static Optional<CodeBlock> all(Stream<Optional<CodeBlock>> conditions) {
    return conditions
        .flatMap(Optional::stream)
        .reduce((first, next) -> CodeBlock.of("$L$W&& $L", first, next));
  }

  private static CodeBlock call(String method, CodeBlock arguments) {
    return CodeBlock.of("$T.$L($L)", Library.ORDINARY, method, arguments);
  }
}
