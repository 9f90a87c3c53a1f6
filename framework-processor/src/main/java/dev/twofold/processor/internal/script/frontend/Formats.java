package dev.twofold.processor.internal.script.frontend;

import dev.twofold.processor.internal.constants.FormatTranslator;
import dev.twofold.processor.internal.constants.FormatTranslator.FormatLocale;
import dev.twofold.processor.internal.constants.Refused;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.library.Row;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lowers {@code String.format}, whose format is taken apart at compile time. */
final class Formats {
  private final Lowering lowering;

  Formats(Lowering lowering) {
    this.lowering = lowering;
  }

  Expr call(Invocation call) {
    List<Expr> given = call.arguments();
    String member = Members.describe(call.member());
    Expr formatArgument = call.receiver() != null ? call.self() : given.get(given.size() - 2);
    Object format =
        Folding.value(formatArgument).orElseThrow(() -> new Refusal(Message.NOT_CONSTANT, member));
    if (!(given.get(given.size() - 1) instanceof Expr.NewArray values)) {
      throw new Refusal(
          Message.REFUSED_CALL, member, "List the values, rather than passing an array.");
    }
    List<String> types = values.elements().stream().map(it -> it.type().name()).toList();
    boolean namesLocale = given.size() == 3;
    Map<String, String> flags = new HashMap<>();
    if (values.elements().stream().anyMatch(it -> it.type().unboxed().isFloating())) {
      flags.put("signOfZero", "");
    }
    if (format.toString().matches("(?s).*%[^a-zA-Z%]*\\.\\d+[sS].*")) {
      flags.put("splitsText", "");
    }
    String text;
    try {
      text =
          FormatTranslator.translate(
              format.toString(), types, namesLocale ? FormatLocale.ROOT : FormatLocale.DEFAULT);
    } catch (Refused dependsOnLocale) {
      flags.put("formatsDigits", "");
      text = withPlainDigits(format.toString(), types, member, namesLocale);
    }
    Row row = new Row(Type.STRING.name(), "format", List.of(), text, flags);
    return new Template(lowering, text, null, values.elements())
        .fill((filled, operands) -> new Expr.Call(Type.STRING, row, filled, null, false, operands));
  }

  private static String withPlainDigits(
      String format, List<String> types, String member, boolean namesLocale) {
    try {
      return FormatTranslator.translate(
          format, types, namesLocale ? FormatLocale.ROOT : FormatLocale.DEFAULT_WITH_ASCII_DIGITS);
    } catch (Refused e) {
      throw new Refusal(Message.REFUSED_CALL, member, e.reason());
    }
  }
}
