package dev.twofold.processor.library;

import dev.twofold.processor.internal.constants.ConstantTranslators;
import dev.twofold.processor.internal.constants.Refused;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Fills a template with the variables {@code self}, {@code a0}, {@code a1} and so on. */
final class Templates {
  private static final Pattern PLACEHOLDER =
      Pattern.compile("(?<!\\$)\\{(this|[\\d,]*)(?::(\\w+))?}");
  private static final Map<List<Object>, String> CONSTANTS = new HashMap<>();

  private Templates() {}

  static String expand(String template, List<Sample> arguments) throws Refused {
    StringBuilder code = new StringBuilder();
    Matcher placeholder = PLACEHOLDER.matcher(template);
    while (placeholder.find()) {
      placeholder.appendReplacement(code, Matcher.quoteReplacement(fill(placeholder, arguments)));
    }
    return placeholder.appendTail(code).toString();
  }

  private static String fill(Matcher placeholder, List<Sample> arguments) throws Refused {
    String indexes = placeholder.group(1);
    String translator = placeholder.group(2);
    if (translator == null) {
      return indexes.isEmpty()
          ? placeholder.group()
          : indexes.equals("this") ? "self" : "a" + indexes;
    }
    List<Sample> given =
        Stream.of(indexes.split(","))
            .filter(i -> !i.isEmpty())
            .map(i -> arguments.get(Integer.parseInt(i)))
            .toList();
    if (translator.equals("text")) {
      return text("a" + indexes, given.get(0).value());
    }
    List<Object> constants = given.stream().map(Sample::constant).toList();
    List<Object> key = List.of(translator, constants);
    if (!CONSTANTS.containsKey(key)) {
      CONSTANTS.put(
          key, Comparison.hoist(ConstantTranslators.named(translator).translate(constants)));
    }
    return CONSTANTS.get(key);
  }

  private static String text(String variable, Object value) {
    String helper =
        value instanceof Double
            ? "$doubleText"
            : value instanceof Float
                ? "$floatText"
                : value instanceof BigDecimal ? "$decimalText" : null;
    return helper == null ? "`${" + variable + "}`" : helper + "(" + variable + ")";
  }
}
