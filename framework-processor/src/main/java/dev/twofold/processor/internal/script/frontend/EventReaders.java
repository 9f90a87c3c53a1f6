package dev.twofold.processor.internal.script.frontend;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.tree.EntryPoints;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Field;
import dev.twofold.processor.internal.script.tree.Kind;
import dev.twofold.processor.internal.script.tree.Kinds;
import dev.twofold.processor.internal.script.tree.Method;
import dev.twofold.processor.internal.script.tree.ShapeWalk;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.script.tree.Variable;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Property;
import dev.twofold.processor.internal.shape.ScalarKind;
import dev.twofold.processor.internal.shape.Shape;
import dev.twofold.processor.internal.shape.Usage;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds the user's objects from an event's JSON, by the same shapes as the JVM's codecs. */
final class EventReaders {
  /** An identifier that no object inherits, so that a dot finds only the event's own member. */
  private static final Pattern PLAIN_NAME =
      Pattern.compile(
          "(?!__|(constructor|hasOwnProperty|isPrototypeOf|propertyIsEnumerable|toLocaleString|toString|valueOf)$)[A-Za-z_$][\\w$]*");

  private final Lowering lowering;
  private final Map<ObjectShape, Method> readers = new HashMap<>();

  EventReaders(Lowering lowering) {
    this.lowering = lowering;
  }

  Expr body(Shape shape, Expr event) {
    if (shape instanceof Shape.JsonShape) {
      return Expr.Intrinsic.of(Type.of(shape.type()), "$jsonBody({0})", event);
    } else if (shape instanceof ObjectShape object) {
      return new Expr.Invoke(
          reader(object), List.of(Expr.Intrinsic.of(Type.OPAQUE, EntryPoints.PARSE_BODY, event)));
    }
    return Exprs.nonNull(
        read(
            shape,
            parse(Expr.Intrinsic.of(Type.OPAQUE, "{0}.bodyRaw || \"{}\"", event)),
            "The body"));
  }

  Expr metadata(Shape shape, Expr event) {
    Expr parsed =
        Exprs.let(
            "raw",
            Expr.Intrinsic.of(Type.OPAQUE, "{0}.metadataRaw", event),
            raw -> Exprs.choose(raw, parse(raw), Expr.Literal.NULL));
    return Exprs.let("metadata", parsed, json -> read(shape, json, "The metadata"));
  }

  private static Expr parse(Expr text) {
    return Expr.Intrinsic.of(Type.OPAQUE, "$parse({0})", text);
  }

  /** Lowers {@code Json.as}. */
  Expr readAs(Expr json, Expr classLiteral) {
    if (!(classLiteral instanceof Expr.Literal)) {
      throw new Refusal(Message.NOT_CONSTANT, "Json.as(Class)");
    }
    Shape shape = lowering.shape(lowering.declared(classLiteral.type().argument(0)), Usage.EVENT);
    readWhole(shape);
    return read(
        shape,
        Expr.Intrinsic.of(Type.OPAQUE, "$unwrapJson({0})", Exprs.nonNull(json)),
        "The value");
  }

  /** Makes sure that every field below a shape is decoded. */
  void readWhole(Shape shape) {
    for (Shape part : ShapeWalk.below(shape)) {
      if (part instanceof ObjectShape object) {
        object.properties().forEach(it -> lowering.program.readFields().add(it.slot()));
      }
    }
  }

  /**
   * @param json may be undefined or null
   * @param name what a fault calls the value
   */
  private Expr read(Shape shape, Expr json, String name) {
    Type type = Type.of(shape.type());
    Expr place = Expr.Literal.of(name);
    Expr usual = json instanceof Expr.Local ? json : null;
    return switch (shape) {
      case Shape.Scalar it when usual != null -> unlessPlain(it, usual, scalar(it, json, place));
      case Shape.Scalar it -> scalar(it, json, place);
      case Shape.EnumShape it ->
          Expr.Intrinsic.of(type, "$readEnum({0}, {1}, {2})", json, place, enumNames(it));
      case Shape.JsonShape _ -> Expr.Intrinsic.of(type, "$readJson({0})", json);
      case Shape.OptionalShape optional -> {
        Expr value = Exprs.lambda(Type.OPAQUE, it -> read(optional.value(), it, name));
        yield new Expr.Fill(type, Kind.PLAIN, "({1})({0})", List.of(json, value));
      }
      case Shape.Sequence it -> sequence(it, json, name);
      case Shape.MapShape it -> map(it, json, name);
      default -> object(shape, usual, json, name);
    };
  }

  /**
   * @param usual what to try first, without a call: the value itself, or the member of its own name
   */
  private Expr object(Shape shape, @Nullable Expr usual, Expr json, String name) {
    Expr place = Expr.Literal.of(name);
    Expr checked =
        unlessAbsent(
            json,
            Expr.Literal.NULL,
            it -> Expr.Intrinsic.of(Type.OPAQUE, "$readObject({0}, {1})", it, place));
    return Exprs.unlessNull(
        usual == null ? checked : unlessPlain(shape, usual, checked),
        new Expr.Literal(Type.of(shape.type()), null),
        object ->
            shape instanceof Shape.Polymorphic choices
                ? polymorphic(choices, object, place)
                : new Expr.Invoke(reader((ObjectShape) shape), List.of(object)));
  }

  private Expr scalar(Shape.Scalar shape, Expr json, Expr place) {
    Type type = Type.of(shape.type());
    String className = Type.named(shape.kind().className()).simpleName();
    String template =
        switch (shape.kind()) {
          case BOOLEAN, LONG, FLOAT, DOUBLE, STRING, OFFSET_DATE_TIME ->
              "$read" + className + "({0}, {1})";
          case INT -> "$readInt({0}, {1})";
          case BYTE -> "$readSmall({0}, {1}, 128)";
          case SHORT -> "$readSmall({0}, {1}, 32768)";
          case CHAR -> "$readChar({0}, {1})";
          case BIG_DECIMAL -> "$readDecimal({0}, {1})";
          case BIG_INTEGER -> "$readBigInteger({0}, {1})";
          case UUID -> "$readText({0}, {1}, $parseUuid)";
          case PERIOD, MONTH_DAY, OFFSET_TIME, ZONE_ID, URI, CURRENCY ->
              throw Refusal.syntax(
                  "reading a " + className + " from an event", "Declare the field as a String.");
          default -> "$readText({0}, {1}, $parse" + className + ")";
        };
    return shape.isPrimitive()
        ? Expr.Intrinsic.of(type, template + " ?? {2}", json, place, Expr.Literal.defaultOf(type))
        : Expr.Intrinsic.of(type, template, json, place);
  }

  /** Calls are the engine's main cost, so a value that is already what Java wants skips them. */
  private static Expr unlessPlain(Shape shape, Expr json, Expr otherwise) {
    String test =
        switch (shape) {
          case ObjectShape _ -> "{0}?.constructor === Object";
          case Shape.Scalar scalar -> plainTest(scalar.kind());
          default -> "";
        };
    if (test.isEmpty()) {
      return otherwise;
    }
    Expr isPlain = Expr.Intrinsic.of(Type.BOOLEAN, test, json);
    return new Expr.Conditional(
        otherwise.type(), isPlain, Exprs.retype(otherwise.type(), json), otherwise);
  }

  private static String plainTest(ScalarKind kind) {
    return switch (kind) {
      case STRING -> "typeof {0} === \"string\"";
      case BOOLEAN -> "typeof {0} === \"boolean\"";
      case DOUBLE -> "typeof {0} === \"number\"";
      case INT, LONG -> "{0} === ({0} | 0)";
      case BIG_DECIMAL -> "typeof {0} === \"string\" && $usualDecimal.test({0})";
      case LOCAL_DATE -> "typeof {0} === \"string\" && $commonDateSyntax.test({0})";
      default -> "";
    };
  }

  /** Lists each name that is read, followed by the constant that it stands for. */
  private Expr enumNames(Shape.EnumShape shape) {
    List<Expr> pairs = new ArrayList<>();
    BiConsumer<String, Shape.Constant> add =
        (name, constant) ->
            pairs.add(
                new Expr.NewArray(
                    Type.OPAQUE,
                    List.of(Expr.Literal.of(name), Expr.Literal.of(constant.jsonName()))));
    shape
        .constants()
        .forEach(constant -> constant.aliases().forEach(alias -> add.accept(alias, constant)));
    shape.constants().forEach(constant -> add.accept(constant.jsonName(), constant));
    Type type = Type.of(shape.type());
    return lowering.statics.define(
        List.of(type, "read"),
        type.simpleName() + "ByName",
        Type.OPAQUE,
        () ->
            Expr.Intrinsic.of(Type.OPAQUE, "new Map({0})", new Expr.NewArray(Type.OPAQUE, pairs)));
  }

  private Expr sequence(Shape.Sequence shape, Expr json, String name) {
    Type type = Type.of(shape.type());
    Type held = Type.of(shape.element().type());
    Kind kind = Kinds.ofEvent(shape.container());
    Expr element =
        Exprs.lambda(Type.OPAQUE, it -> read(shape.element(), it, "An element of " + name));
    Expr place = Expr.Literal.of(name);
    if (!shape.container().isSet()) {
      String each = kind == Kind.ARRAY_DEQUE ? "(json) => ({2})(json) ?? $null()" : "{2}";
      return new Expr.Fill(
          type, kind, "$readList({0}, {1}, " + each + ")", List.of(json, place, element));
    }
    List<Type> two = List.of(held, held);
    Expr equals =
        lowering.equality.isIdentity(held)
            ? Expr.Literal.NULL
            : Exprs.lambda(two, both -> lowering.equality.equal(both.get(0), both.get(1)));
    Expr empty =
        switch (kind) {
          case SORTED -> Expr.Intrinsic.of(type, "$sorted([], {0})", naturalOrder(held));
          case LINKED -> Expr.Intrinsic.of(type, "$linkedSet()");
          default -> Expr.Intrinsic.of(type, "[]");
        };
    return new Expr.Fill(
        type,
        kind,
        "$readSet({0}, {1}, {2}, {3}, {4})",
        List.of(json, place, empty, equals, element));
  }

  private Expr map(Shape.MapShape shape, Expr json, String name) {
    Type type = Type.of(shape.type());
    Type keyType = Type.of(shape.key().type());
    Kind kind = Kinds.ofEvent(shape.container());
    if (keyType.isRecord()) {
      throw Refusal.syntax(
          "reading a map with record keys from an event", "Use String keys, or a list of records.");
    }
    Expr key =
        keyType.equals(Type.STRING)
            ? Expr.Literal.NULL
            : Exprs.lambda(
                Type.OPAQUE, it -> lowering.keys.encode(read(shape.key(), it, "A key of " + name)));
    Expr value = Exprs.lambda(Type.OPAQUE, it -> read(shape.value(), it, "A value of " + name));
    Expr place = Expr.Literal.of(name);
    if (kind == Kind.SORTED) {
      Expr empty = sortedMap(Expr.Intrinsic.of(type, "{}"), keyType, naturalOrder(keyType));
      return new Expr.Fill(
          type, kind, "$readMap({0}, {1}, {2}, {3}, {4})", List.of(json, place, empty, key, value));
    }
    return new Expr.Fill(
        type, kind, "$readMap({0}, {1}, {?linkedMap}, {2}, {3})", List.of(json, place, key, value));
  }

  Expr sortedMap(Expr map, Type keyType, Expr order) {
    Expr unkey = Exprs.lambda(Type.STRING, key -> lowering.keys.decode(key, keyType));
    return Expr.Intrinsic.of(map.type(), "$sortedMap({0}, {1}, {2})", map, order, unkey);
  }

  Expr naturalOrder(Type type) {
    return Exprs.lambda(
        List.of(type, type), both -> lowering.equality.compare(both.get(0), both.get(1)));
  }

  private Expr polymorphic(Shape.Polymorphic shape, Expr object, Expr place) {
    Type type = Type.of(shape.type());
    Expr tag =
        Expr.Intrinsic.of(
            Type.STRING,
            "$readString({0}, {1})",
            member(object, List.of(shape.tagProperty())),
            place);
    return Exprs.let(
        tag,
        name -> {
          Expr result =
              Expr.Intrinsic.of(
                  type, "$unfit({0}, {1}, \"the name of a known type\")", name, place);
          for (Shape.Subtype subtype : Lists.reverse(shape.subtypes())) {
            Expr matches =
                subtype.tags().stream()
                    .map(it -> Exprs.same(name, Expr.Literal.of(it)))
                    .reduce(Expr.Literal.FALSE, Exprs::or);
            result =
                new Expr.Conditional(
                    type,
                    matches,
                    new Expr.Invoke(reader(subtype.shape()), List.of(object)),
                    result);
          }
          return result;
        });
  }

  /** A reader is defined last, when it is known which fields anything reads. */
  private Method reader(ObjectShape shape) {
    Method reader = readers.get(shape);
    if (reader == null) {
      Type type = Type.of(shape.type());
      Variable json = Variable.neverNull("json", Type.OPAQUE);
      reader = new Method("read" + type.simpleName(), List.of(json), type);
      reader.markAsConstructor();
      readers.put(shape, reader);
      lowering.program.classes().add(type);
      lowering.defineLast(reader, () -> new ObjectReader(lowering, shape, json.read()).body());
    }
    return reader;
  }

  Expr property(Property property, Expr member) {
    return read(property.shape(), member, Field.describe(property.slot()));
  }

  /** Reads a property from its object. */
  Expr propertyOf(Expr object, Property property) {
    String name = property.jsonName();
    Expr json = member(object, property.lookupNames());
    if (!isPlainName(name)) {
      return property(property, json);
    }
    Expr usual = member(object, List.of(name));
    String place = Field.describe(property.slot());
    if (property.shape() instanceof ObjectShape shape) {
      return object(shape, usual, json, place);
    } else if (property.shape() instanceof Shape.Scalar shape) {
      Expr rare =
          unlessAbsent(
              json,
              Expr.Literal.defaultOf(Type.of(shape.type())),
              it -> unlessPlain(shape, it, scalar(shape, it, Expr.Literal.of(place))));
      return unlessPlain(shape, usual, rare);
    }
    return property(property, json);
  }

  /** The reading must be done with the value before it reads another. */
  private static Expr unlessAbsent(Expr json, Expr absent, UnaryOperator<Expr> read) {
    return Exprs.choose(
        Expr.Intrinsic.of(Type.BOOLEAN, "($field = {0}) == null", json),
        absent,
        read.apply(Expr.Intrinsic.of(Type.OPAQUE, "$field")));
  }

  static Expr member(Expr object, List<String> names) {
    if (names.stream().allMatch(EventReaders::isPlainName)) {
      Expr found = Expr.Intrinsic.of(Type.OPAQUE, "{0}." + names.get(names.size() - 1), object);
      for (String name : Lists.reverse(names.subList(0, names.size() - 1))) {
        Expr isPresent =
            Expr.Intrinsic.of(Type.BOOLEAN, "{0} in {1}", Expr.Literal.of(name), object);
        found = new Expr.Conditional(Type.OPAQUE, isPresent, member(object, List.of(name)), found);
      }
      return found;
    }
    List<Expr> operands = new ArrayList<>(List.of(object));
    names.forEach(name -> operands.add(Expr.Literal.of(name)));
    String holes =
        IntStream.range(0, operands.size()).mapToObj(i -> "{" + i + "}").collect(joining(", "));
    return new Expr.Intrinsic(Type.OPAQUE, "$member(" + holes + ")", operands);
  }

  private static boolean isPlainName(String name) {
    return PLAIN_NAME.matcher(name).matches();
  }
}
