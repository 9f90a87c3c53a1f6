package dev.twofold.conformance.fuzz;

import com.google.common.base.Splitter;
import dev.twofold.conformance.fuzz.Scope.Access;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Expands the grammar's templates into random, well-typed Java. */
final class CodeGenerator {
  static final List<String> VALUE_TYPES =
      List.of(
          "int",
          "int",
          "int",
          "long",
          "long",
          "double",
          "double",
          "float",
          "short",
          "byte",
          "char",
          "boolean",
          "Integer",
          "String",
          "BigDecimal",
          "Color",
          "Point",
          "Shape");

  private static final Pattern PLACEHOLDER = Pattern.compile("#\\{((?:[^{}]|\\{[^{}]*})*)}");
  private static final Pattern REQUIREMENT = Pattern.compile("#\\{(=|var |in )(\\w+)}");
  private static final Splitter WORDS = Splitter.on(' ');
  private static final int MAX_EXPRESSION_DEPTH = 3;
  private static final int MAX_BLOCK_DEPTH = 3;

  private final Dice dice;
  private final Map<String, List<String>> helperCalls = new HashMap<>();
  private int names;
  private int tags;
  private int expressionDepth;
  private int blockDepth;

  CodeGenerator(Dice dice) {
    this.dice = dice;
  }

  /** Returns a static method, which later expressions may call. */
  String helper(String name) {
    String returned = dice.pick(VALUE_TYPES);
    Scope scope = new Scope(List.of());
    StringJoiner parameters = new StringJoiner(", ");
    StringJoiner arguments = new StringJoiner(", ");
    for (String type :
        Stream.concat(Stream.of("int"), dice.several(0, 2, () -> dice.pick(VALUE_TYPES)).stream())
            .toList()) {
      String parameter = freshName();
      scope = scope.with(parameter, type, Access.LOCAL);
      parameters.add(type + " " + parameter);
      arguments.add("#{" + type + "}");
    }
    String body = statement(scope) + "\nreturn " + expression(returned, scope) + ";";
    helperCalls
        .computeIfAbsent(returned, type -> new ArrayList<>())
        .add(name + "(" + arguments + ")");
    return "private static " + returned + " " + name + "(" + parameters + ") {\n" + body + "\n}";
  }

  /** Returns a handler's statements. It ends by observing its locals, so that none is dead code. */
  String handlerBody(Scope outer) {
    StringBuilder body = new StringBuilder();
    StringBuilder observations = new StringBuilder();
    Scope scope = outer;
    for (String type : dice.several(2, 4, () -> dice.pick(VALUE_TYPES))) {
      String name = freshName();
      body.append(type + " " + name + " = " + leaf(type, scope) + ";\n");
      scope = scope.with(name, type, Access.LOCAL);
      boolean isReal = type.equals("double") || type.equals("float");
      observations.append(
          (isReal ? "measure(%d, %s);\n" : "see(%d, \"\" + %s);\n").formatted(++tags, name));
    }
    for (int i = dice.between(3, 6); i > 0; i--) {
      body.append(dice.oneIn(3) ? statement(scope) : choose("guarded statement", scope))
          .append('\n');
    }
    return body.append(observations).toString();
  }

  private String block(Scope outer) {
    blockDepth++;
    StringBuilder block = new StringBuilder("{\n");
    Scope scope = outer;
    if (dice.oneIn(5)) {
      String type = dice.pick(VALUE_TYPES);
      String name = freshName();
      block.append(
          (dice.oneIn(3) ? "var" : type) + " " + name + " = " + expression(type, scope) + ";\n");
      scope = scope.with(name, type, dice.oneIn(2) ? Access.FINAL : Access.LOCAL);
    }
    for (int i = dice.between(1, 2); i > 0; i--) {
      block.append(statement(scope)).append('\n');
    }
    blockDepth--;
    return block + "}";
  }

  private String statement(Scope scope) {
    return choose(
        blockDepth < MAX_BLOCK_DEPTH && dice.oneIn(3 + 2 * blockDepth)
            ? "compound statement"
            : "statement",
        scope);
  }

  private String expression(String type, Scope scope) {
    if (dice.between(0, MAX_EXPRESSION_DEPTH - 1) < expressionDepth || dice.oneIn(8)) {
      return leaf(type, scope);
    }
    expressionDepth++;
    String code =
        helperCalls.containsKey(type) && dice.oneIn(5)
            ? expand(dice.pick(helperCalls.get(type)), scope)
            : choose(type, scope);
    expressionDepth--;
    return code;
  }

  // Mostly variables, since javac folds constants. The latest is likeliest, so that lambdas use
  // their parameters.
  private String leaf(String type, Scope scope) {
    List<String> variables = scope.readable(type);
    if (variables.isEmpty() || dice.oneIn(4)) {
      return choose("literal " + type, scope);
    }
    return dice.oneIn(3) ? variables.get(variables.size() - 1) : dice.pick(variables);
  }

  private String lambda(String parameterTypes, String returned, Scope outer) {
    Scope scope = outer.inLambda();
    StringJoiner parameters = new StringJoiner(", ", "(", ")");
    for (String type : Splitter.on(',').split(parameterTypes)) {
      String name = freshName();
      parameters.add(name);
      scope = scope.with(name, type, Access.FINAL);
      if (type.equals("Integer")) {
        scope = scope.with("((int) " + name + ")", "int", Access.FINAL);
      }
    }
    return parameters + " -> " + expression(returned, scope);
  }

  private String choose(String section, Scope scope) {
    String template;
    do {
      template = dice.pick(Grammar.section(section));
    } while (!applies(template, scope));
    return expand(template, scope);
  }

  private static boolean applies(String template, Scope scope) {
    return REQUIREMENT
        .matcher(template)
        .results()
        .noneMatch(need ->
            (need.group(1).equals("=")
                    ? scope.assignable(need.group(2))
                    : scope.readable(need.group(2)))
                .isEmpty());
  }

  private String expand(String template, Scope scope) {
    Map<String, String> fresh = new HashMap<>();
    UnaryOperator<String> nameOf = number -> fresh.computeIfAbsent(number, _ -> freshName());
    return PLACEHOLDER
        .matcher(template)
        .replaceAll(match -> Matcher.quoteReplacement(fill(match.group(1), scope, nameOf)));
  }

  private String fill(String placeholder, Scope scope, UnaryOperator<String> nameOf) {
    List<String> words = WORDS.splitToList(placeholder);
    String first = words.get(0);
    List<String> rest = words.subList(1, words.size());
    if (first.startsWith("$")) {
      return nameOf.apply(first);
    }
    if (first.startsWith("=")) {
      return dice.pick(scope.assignable(first.substring(1)));
    }
    if (rest.contains("->")) {
      return lambda(first, rest.get(1), scope);
    }
    return switch (first) {
      case "one" -> dice.pick(rest);
      case "any" -> expression(dice.pick(rest), scope);
      case "var" -> dice.pick(scope.readable(rest.get(0)));
      case "literal" -> choose(placeholder, scope);
      case "in" -> "";
      case "tag" -> String.valueOf(++tags);
      case "block" -> block(declare(rest, scope, nameOf));
      case "statement" -> statement(declare(rest, scope, nameOf));
      default -> expression(first, declare(rest, scope, nameOf));
    };
  }

  /** Adds the variables of a clause such as {@code with $1:loop $2:int!}. */
  private static Scope declare(List<String> clause, Scope outer, UnaryOperator<String> nameOf) {
    Scope scope = outer;
    for (String declaration : clause.stream().skip(1).toList()) {
      List<String> parts = Splitter.on(':').splitToList(declaration.replace("!", ""));
      scope =
          scope.with(
              nameOf.apply(parts.get(0)),
              parts.get(1),
              declaration.endsWith("!") ? Access.UNCAPTURED : Access.FINAL);
    }
    return scope;
  }

  private String freshName() {
    return "v" + ++names;
  }
}
