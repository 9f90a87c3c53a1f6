package dev.twofold.processor.internal.script.frontend;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import dev.twofold.processor.internal.constants.ConstantTranslators;
import dev.twofold.processor.internal.constants.Refused;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns a row's placeholders into numbered holes. What a placeholder derives from a static type,
 * such as a value's text or an element's order, becomes an ordinary operand.
 */
final class Template {
  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\{(?!})(this|\\d+(?:,\\d+)*|[A-Z])?(?::(\\w+))?}");
  private static final Set<String> ON_VALUES =
      Set.of(
          "text",
          "key",
          "hash",
          "hashAll",
          "equal",
          "json",
          "metadata",
          "linkMetadata",
          "className",
          "simpleName");

  private final Lowering lowering;
  private final String text;
  private final @Nullable Invocation call;
  private final List<Expr> operands;
  private final int firstArgument;

  Template(Lowering lowering, String text, @Nullable Invocation call, List<Expr> operands) {
    this.lowering = lowering;
    this.text = text;
    this.call = call;
    this.operands = new ArrayList<>(operands);
    this.firstArgument = call != null && call.receiver() != null ? 1 : 0;
  }

  boolean hasItsConstants() {
    return placeholders().stream()
        .filter(Template::isConstant)
        .flatMap(placeholder -> indexes(placeholder).stream())
        .allMatch(index -> Folding.value(operands.get(index)).isPresent());
  }

  /** Gives the numbered text and all operands to a function that makes the node. */
  Expr fill(BiFunction<String, List<Expr>, Expr> node) {
    List<MatchResult> distinct = placeholders();
    boolean sharesOperands =
        distinct.stream().anyMatch(it -> isOnValues(it) && !isOnlyUse(it, distinct));
    return sharesOperands ? nameOperands(0, node) : numbered(node);
  }

  private Expr nameOperands(int index, BiFunction<String, List<Expr>, Expr> node) {
    if (index == operands.size()) {
      return numbered(node);
    }
    boolean restIsCalm = operands.stream().skip(index).allMatch(Exprs::isRepeatable);
    UnaryOperator<Expr> rest =
        named -> {
          operands.set(index, named);
          return nameOperands(index + 1, node);
        };
    return restIsCalm
        ? Exprs.reuse(operands.get(index), rest)
        : Exprs.let(operands.get(index), rest);
  }

  private Expr numbered(BiFunction<String, List<Expr>, Expr> node) {
    List<MatchResult> distinct = placeholders();
    Map<String, String> holes = new HashMap<>();
    distinct.forEach(it -> holes.put(it.group(), "{" + place(it, isOnlyUse(it, distinct)) + "}"));
    String filled = PLACEHOLDER.matcher(text).replaceAll(it -> holes.getOrDefault(it.group(), ""));
    return lowering.program.locate(node.apply(filled, List.copyOf(operands)), lowering.here());
  }

  /** Returns the operand that a placeholder stands for, adding or replacing one as needed. */
  private int place(MatchResult placeholder, boolean isOnlyUse) {
    String operation = placeholder.group(2);
    List<Integer> indexes = indexes(placeholder);
    if (operation == null) {
      return indexes.get(0);
    }
    List<Expr> given = indexes.stream().map(operands::get).toList();
    Expr derived =
        isOnType(placeholder)
            ? onType(placeholder.group(1), operation)
            : isOnValues(placeholder) ? onValues(operation, given) : constant(operation, given);
    if (isOnValues(placeholder) && isOnlyUse) {
      indexes.forEach(index -> operands.set(index, Expr.Literal.NULL));
      operands.set(indexes.get(0), derived);
      return indexes.get(0);
    }
    operands.add(derived);
    return operands.size() - 1;
  }

  private Expr onValues(String operation, List<Expr> values) {
    Expr value = values.get(0);
    return switch (operation) {
      case "text" -> lowering.texts.text(value);
      case "key" -> lowering.keys.encode(value);
      case "hash" -> lowering.equality.hash(value);
      case "hashAll" -> lowering.equality.hashAll(value);
      case "equal" -> lowering.equality.equal(value, values.get(1));
      case "json" -> lowering.outputs.publish(value);
      case "metadata", "linkMetadata" ->
          lowering.outputs.metadata(value, operation.equals("linkMetadata"));
      case "simpleName" -> lowering.dispatch.simpleNameOf(value);
      default -> lowering.dispatch.classOf(value, Type.STRING);
    };
  }

  /** Gives null where a helper's own default, identity, is right. */
  private Expr onType(String variable, String operation) {
    Type type = requireNonNull(call).variable(variable);
    List<Type> two = List.of(type, type);
    Expr.Lambda function =
        switch (operation) {
          case "equals" ->
              lowering.equality.isIdentity(type)
                  ? null
                  : Exprs.lambda(two, both -> lowering.equality.equal(both.get(0), both.get(1)));
          case "compare" ->
              Exprs.lambda(two, both -> lowering.equality.compare(both.get(0), both.get(1)));
          case "text" -> Exprs.lambda(type, lowering.texts::text);
          case "hash" -> Exprs.lambda(type, lowering.equality::hash);
          case "key" -> Exprs.lambda(type, lowering.keys::encode);
          case "unkey" -> Exprs.lambda(Type.STRING, key -> lowering.keys.decode(key, type));
          case "values" -> Exprs.lambda(List.of(), none -> lowering.enums.values(type));
          case "zero" -> Exprs.lambda(List.of(), none -> Expr.Literal.defaultOf(type));
          default -> throw new IllegalArgumentException("No such operation: " + operation);
        };
    // Elements that equal only themselves must stay the same objects across a reload.
    return function == null
        ? new Expr.Derived(variable, new Expr.Literal(type, null))
        : new Expr.Derived(variable, function);
  }

  private Expr constant(String translator, List<Expr> arguments) {
    try {
      String code =
          ConstantTranslators.named(translator)
              .translate(arguments.stream().map(it -> Folding.value(it).orElseThrow()).toList());
      return lowering.statics.hoist(translator, code);
    } catch (Refused e) {
      throw new Refusal(
          Message.REFUSED_CALL,
          call == null ? translator : Members.describe(call.member()),
          e.reason());
    }
  }

  private List<MatchResult> placeholders() {
    Map<String, MatchResult> distinct = new LinkedHashMap<>();
    PLACEHOLDER.matcher(text).results().forEach(it -> distinct.putIfAbsent(it.group(), it));
    return List.copyOf(distinct.values());
  }

  private boolean isOnlyUse(MatchResult placeholder, List<MatchResult> all) {
    return all.stream()
            .filter(it -> !Collections.disjoint(indexes(it), indexes(placeholder)))
            .count()
        == 1;
  }

  private List<Integer> indexes(MatchResult placeholder) {
    String subject = placeholder.group(1);
    if (subject == null || isOnType(placeholder)) {
      return List.of();
    }
    return subject.equals("this")
        ? List.of(0)
        : Splitter.on(',')
            .splitToStream(subject)
            .map(it -> Integer.parseInt(it) + firstArgument)
            .toList();
  }

  private static boolean isOnType(MatchResult placeholder) {
    return placeholder.group(1) != null && Character.isUpperCase(placeholder.group(1).charAt(0));
  }

  private static boolean isOnValues(MatchResult placeholder) {
    return placeholder.group(2) != null
        && !isOnType(placeholder)
        && ON_VALUES.contains(placeholder.group(2));
  }

  private static boolean isConstant(MatchResult placeholder) {
    return placeholder.group(2) != null && !isOnType(placeholder) && !isOnValues(placeholder);
  }
}
