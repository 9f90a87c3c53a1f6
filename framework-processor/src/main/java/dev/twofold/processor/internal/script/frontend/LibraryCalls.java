package dev.twofold.processor.internal.script.frontend;

import com.google.common.base.Splitter;
import dev.twofold.annotations.Json;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.library.Library;
import dev.twofold.processor.internal.script.library.Row;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/** Finds the table's row for a JDK member, and gives it the operands that it expects. */
final class LibraryCalls {
  private final Lowering lowering;

  LibraryCalls(Lowering lowering) {
    this.lowering = lowering;
  }

  Expr field(VariableElement field) {
    Row row =
        rows(List.of(Members.owner(field).name()), Members.name(field))
            .filter(it -> it.parameters() == null)
            .findFirst()
            .orElseThrow(() -> new Refusal(Message.UNSUPPORTED_CALL, Members.describe(field)));
    Template template = new Template(lowering, accepted(row, field).template(), null, List.of());
    return template.fill((text, operands) ->
        new Expr.Call(Type.of(field.asType()), row, text, null, false, operands));
  }

  Expr call(Invocation call) {
    Type type =
        call.receiver() == null
            ? Members.owner(call.member())
            : lowering.declared(call.self().type());
    List<String> owners = type.withSupertypes().stream().map(Type::name).toList();
    if (type.equals(Type.STRING) && call.name().startsWith("format")) {
      return new Formats(lowering).call(call);
    } else if (type.name().equals(Json.class.getName()) && call.name().equals("as")) {
      return lowering.readers.readAs(call.self(), call.arguments().get(0));
    }
    // A constructor is not inherited, and neither is an interface's static method.
    return call(call, call.receiver() == null ? owners.subList(0, 1) : owners);
  }

  /** Calls a member whose row is in another class's section. */
  Expr call(Invocation call, String owner) {
    return call(call, List.of(owner));
  }

  /** Returns whether a value type's equal values are identical in a script. */
  boolean equalsByIdentity(Type type) {
    List<String> owners =
        lowering.declared(type).withSupertypes().stream().map(Type::name).toList();
    return rows(owners, "equals").limit(1).anyMatch(row -> row.template().equals("{this} === {0}"));
  }

  boolean declares(Type type, String method) {
    return rows(lowering.declared(type).withSupertypes().stream().map(Type::name).toList(), method)
        .findAny()
        .isPresent();
  }

  private Expr call(Invocation call, List<String> owners) {
    // An Optional is its value or null, which leaves nothing to tell two empty ones apart by.
    boolean nests = call.resultType().isOptional() && call.resultType().argument(0).isOptional();
    List<Row> rows =
        rows(owners, call.isCreation() ? "new" : call.name())
            .filter(row -> closeness(row, call) >= 0 && row.has("nestsOptionals") == nests)
            .sorted(
                Comparator.comparingInt((Row row) -> owners.indexOf(binary(row, owners)))
                    .thenComparingInt(row -> -closeness(row, call)))
            .toList();
    Refusal refusal =
        nests
            ? Refusal.syntax("an Optional of an Optional", "Use flatMap or or().")
            : new Refusal(Message.UNSUPPORTED_CALL, Members.describe(call.member()));
    for (Row row : rows) {
      Template template =
          new Template(
              lowering, accepted(row, call.member()).template(), call, operands(row, call));
      if (template.hasItsConstants()) {
        return template.fill((text, operands) ->
            ConstantCalls.simplify(
                new Expr.Call(
                    resultType(call),
                    row,
                    text,
                    call.member(),
                    call.receiver() != null,
                    operands)));
      }
      refusal = new Refusal(Message.NOT_CONSTANT, Members.describe(call.member()));
      if (rows.stream().filter(other -> other.signature().equals(row.signature())).count() == 1) {
        break;
      }
    }
    throw refusal;
  }

  private static String binary(Row row, List<String> owners) {
    return owners.stream()
        .filter(it -> it.replace('$', '.').equals(row.owner()))
        .findFirst()
        .orElseThrow();
  }

  private static Type resultType(Invocation call) {
    boolean clonesArray = call.receiver() != null && call.self().type().isArray();
    return clonesArray ? call.self().type() : call.resultType();
  }

  private static Stream<Row> rows(List<String> owners, String name) {
    return owners.stream()
        .flatMap(
            owner -> Stream.of(name, "*").flatMap(it -> Library.get().rows(owner, it).stream()));
  }

  private static Row accepted(Row row, Element member) {
    if (row.isRefusal()) {
      Message message = row.has("impure") ? Message.IMPURE_CALL : Message.REFUSED_CALL;
      throw new Refusal(message, Members.describe(member), row.reason());
    }
    return row;
  }

  /** Returns how exactly a row names a call's parameters, or -1 if it does not fit. */
  private int closeness(Row row, Invocation call) {
    List<String> names = row.parameters();
    if (names == null || names.size() != call.arguments().size()) {
      return row.name().equals("*") ? 0 : -1;
    }
    int closeness = 1;
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i).replace("?", "").replace("...", "[]");
      TypeMirror declared = lowering.types.erasure(call.member().getParameters().get(i).asType());
      Type given = call.arguments().get(i).type();
      if (name.equals(Type.of(declared).simpleName())) {
        closeness += 1;
      } else if (!declared.getKind().isPrimitive() && isNamed(given, name, Type.of(declared))) {
        closeness += 2;
      } else if (!name.equals("*")) {
        return -1;
      }
    }
    return closeness;
  }

  /** A row may name a narrower type than the declared one, and is then for that type alone. */
  private static boolean isNamed(Type given, String name, Type declared) {
    return given.withSupertypes().stream()
        .anyMatch(it ->
            it.simpleName().equals(name)
                && (it.equals(given) || it.is(declared.name()))
                && !it.equals(Type.OBJECT));
  }

  private List<Expr> operands(Row row, Invocation call) {
    List<Expr> operands = new ArrayList<>();
    if (call.receiver() != null) {
      // The helpers of containers fail on null by themselves, as does a member access.
      boolean checksItself =
          call.self().type().isContainer() || row.template().startsWith("{this}.");
      operands.add(checksItself ? call.self() : Exprs.nonNull(call.self()));
    }
    Iterator<String> takes =
        Splitter.on(',').omitEmptyStrings().split(row.flags().getOrDefault("takes", "")).iterator();
    for (int i = 0; i < call.arguments().size(); i++) {
      Expr argument = argument(call, i, takes);
      operands.add(
          row.acceptsNull(i) || argument.type().isOptional() ? argument : Exprs.nonNull(argument));
    }
    return operands;
  }

  private Expr argument(Invocation call, int index, Iterator<String> takes) {
    Expr argument = call.arguments().get(index);
    TypeMirror declared = call.member().getParameters().get(index).asType();
    Type parameter = Type.of(declared, call.bindings());
    boolean isVariable = declared.getKind() == TypeKind.TYPEVAR;
    if (!isVariable && parameter.equals(Type.OBJECT)) {
      return takes.hasNext() ? sought(argument, call.variable(takes.next())) : argument;
    } else if (declared.toString().endsWith("<?>")) {
      Type given = argument.type().as(parameter.name());
      if (takes.hasNext() && given != null && !Conversions.isEmptyLiteral(argument)) {
        requireComparable(given.argument(0), call.variable(takes.next()));
      }
      return argument;
    } else if (parameter.isContainer()
        && parameter.argument(0).name().equals("java.lang.Comparable")) {
      // As in binarySearch, whose elements are compared by the type of the key.
      return argument;
    } else if (!isVariable
        && parameter.isArray()
        && !(((ArrayType) declared).getComponentType() instanceof TypeVariable)) {
      return argument;
    } else if (isVariable
        || parameter.isPrimitive()
        || parameter.isBox()
        || !parameter.arguments().isEmpty()
        || Descriptor.isFunctional(parameter)) {
      return lowering.conversions.convert(argument, parameter);
    } else if (argument.type().isOpen()
        || (argument.type().isUser() && !argument.type().isException())) {
      throw new Refusal(Message.MIXED_TYPES, argument.type(), parameter);
    }
    return argument;
  }

  /** Converts what {@code contains}, {@code get} and the like take as an Object. */
  private Expr sought(Expr argument, Type held) {
    Type given = lowering.declared(argument.type());
    if (given.equals(Type.NULL) || given.is(held.name())) {
      return lowering.conversions.convert(argument, held);
    } else if (!held.is(given.name())) {
      throw new Refusal(Message.MISMATCHED_TYPE, given, held);
    } else if (!given.isOpen() && !given.isUser()) {
      return Exprs.retype(held, argument);
    }
    Expr absent = Expr.Intrinsic.of(held, "$absent");
    return Exprs.unlessNull(
        argument,
        new Expr.Literal(held, null),
        it ->
            Exprs.choose(
                lowering.conversions.test(it, held),
                lowering.conversions.narrow(it, held),
                absent));
  }

  private void requireComparable(Type given, Type held) {
    if (!given.is(held.name()) && !held.is(given.name())) {
      throw new Refusal(Message.MISMATCHED_TYPE, given, held);
    } else if (!lowering.conversions.holdsAlike(Type.arrayOf(given), Type.arrayOf(held))) {
      throw new Refusal(Message.MIXED_TYPES, given, held);
    }
  }
}
