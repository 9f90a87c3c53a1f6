package dev.twofold.processor.internal.script.frontend;

import static java.util.stream.Collectors.joining;

import dev.twofold.processor.internal.script.library.Row;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Operator;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Leaves out the parts of a library call that its constant arguments make needless. */
final class ConstantCalls {
  private static final Pattern PLAIN_DECIMAL = Pattern.compile("-?\\d{1,30}(\\.\\d{1,30})?");
  private static final Pattern PLAIN_KEY = Pattern.compile("(?!\\$twofold)[A-Za-z$][\\w$]*");
  private static final Pattern PLAIN_TEXT = Pattern.compile("[ -~&&[^$]]*");

  private ConstantCalls() {}

  static Expr.Call simplify(Expr.Call call) {
    return switch (call.row().flags().getOrDefault("constant", "")) {
      case "decimal" -> decimal(call);
      case "keys" -> map(call);
      case "replacement" -> replacement(call);
      case "stream" -> stream(call);
      case "sum" -> sum(call);
      default -> scale(call);
    };
  }

  private static Expr.Call scale(Expr.Call call) {
    String scale = call.row().flags().getOrDefault("negativeScale", "");
    boolean hasUsualScale =
        !scale.isEmpty()
            && Folding.value(call.operands().get(Integer.parseInt(scale)))
                .filter(it -> it instanceof Integer digits && digits >= 0)
                .isPresent();
    return hasUsualScale ? with(call, call.row().without("negativeScale"), call.template()) : call;
  }

  static boolean isPlainKey(String key) {
    return PLAIN_KEY.matcher(key).matches();
  }

  /** Returns the keys of a map of strings that is written out, and none for any other value. */
  static List<String> textKeys(Expr value) {
    return Exprs.bare(value) instanceof Expr.Call map
            && map.row().has("plainKeys")
            && map.operands().stream().allMatch(it -> it.type().equals(Type.STRING))
        ? plainKeys(map)
        : List.of();
  }

  private static List<String> plainKeys(Expr.Call map) {
    return IntStream.range(0, map.operands().size() / 2)
        .mapToObj(i -> text(map, 2 * i, PLAIN_KEY))
        .flatMap(Optional::stream)
        .distinct()
        .toList();
  }

  private static Expr.Call decimal(Expr.Call call) {
    // Longer digits may be a double's, which Java prints differently.
    return text(call, 0, PLAIN_DECIMAL)
        .filter(digits -> digits.length() < 15)
        .map(digits -> '"' + new BigDecimal(digits).toPlainString() + '"')
        .map(literal -> with(call, call.row().without("negativeScale"), literal))
        .orElse(call);
  }

  private static Expr.Call map(Expr.Call call) {
    int size = call.operands().size() / 2;
    List<String> keys = plainKeys(call);
    return keys.size() < size
        ? call
        : with(
            call,
            call.row().with("plainKeys"),
            IntStream.range(0, size)
                .mapToObj(i -> keys.get(i) + ": {" + (2 * i + 1) + "}")
                .collect(joining(", ", "{ ", " }")));
  }

  private static Expr.Call replacement(Expr.Call call) {
    boolean isPlain =
        text(call, 1, PLAIN_TEXT).filter(target -> !target.isEmpty()).isPresent()
            && text(call, 2, PLAIN_TEXT).isPresent();
    return isPlain
        ? with(call, call.row().without("splitsText"), "{0}.replaceAll({1}, {2})")
        : call;
  }

  private static Expr.Call stream(Expr.Call call) {
    Expr name = Exprs.bare(call.operands().get(1));
    Expr start = name instanceof Expr.Concat text ? text.parts().getFirst() : name;
    boolean isNamed =
        Folding.value(start).orElse(null) instanceof String known && known.matches("(?s)[!-~].*");
    return isNamed ? with(call, call.row().with("named"), call.template()) : call;
  }

  private static Expr.Call sum(Expr.Call call) {
    boolean sumsInts =
        Exprs.bare(call.operands().get(3)) instanceof Expr.Lambda lambda
            && lambda.body() instanceof Stmt.Return(Expr result)
            && call.type().unboxed().equals(Type.INT)
            && terms(result).equals(Exprs.read(lambda.parameters()));
    return sumsInts ? with(call, call.row().with("sumsInts"), call.template()) : call;
  }

  /** Returns what an expression adds up, and nothing if it is no sum. */
  private static List<Expr> terms(@Nullable Expr value) {
    Expr sum = value == null ? null : Exprs.bare(value);
    List<Expr> terms =
        switch (sum) {
          case Expr.Binary it when it.operator() == Operator.ADD -> List.of(it.left(), it.right());
          case Expr.Call it when it.row().name().equals("sum") -> it.operands();
          case null, default -> List.of();
        };
    return terms.stream().map(Exprs::bare).toList();
  }

  private static Optional<String> text(Expr.Call call, int operand, Pattern shape) {
    return Folding.value(call.operands().get(operand))
        .filter(it -> it instanceof String || it instanceof Double)
        .map(String::valueOf)
        .filter(shape.asMatchPredicate());
  }

  private static Expr.Call with(Expr.Call call, Row row, String template) {
    return new Expr.Call(
        call.type(), row, template, call.member(), call.hasReceiver(), call.operands());
  }
}
