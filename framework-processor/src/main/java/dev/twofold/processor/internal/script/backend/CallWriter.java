package dev.twofold.processor.internal.script.backend;

import dev.twofold.processor.internal.script.analysis.Findings;
import dev.twofold.processor.internal.script.analysis.Need;
import dev.twofold.processor.internal.script.js.Js;
import dev.twofold.processor.internal.script.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a row of the library, with the checks that analysis found this call to need. */
final class CallWriter {
  private static final Pattern QUESTION = Pattern.compile("\\{\\?(\\w+)}");
  private static final Pattern CHOICE = Pattern.compile("(true|false) \\? (.*) : (.*)");

  private final Frame frame;
  private final Findings findings;

  CallWriter(Frame frame) {
    this.frame = frame;
    this.findings = frame.script.findings;
  }

  Js call(Expr.Call call) {
    return Arguments.pass(frame, call.operands(), values -> call(call, new ArrayList<>(values)));
  }

  private Js call(Expr.Call call, List<Js> operands) {
    if (findings.holds(call, Need.CHECK_MUTABLE)) {
      operands.set(0, Js.call("$mutable", operands.get(0)));
    }
    if (findings.holds(call, Need.REJECT_NULL)) {
      operands.set(1, frame.fill("{0} ?? $null()", operands.get(1)));
    } else if (findings.holds(call, Need.LIMIT_NULL)) {
      operands.set(
          1,
          frame.fill(
              "{0} ?? $limit(\"null with a collection that may or may not accept it\")",
              operands.get(1)));
    }
    Js result = frame.fill(answered(call, call.template()), operands);
    if (call.row().has("splitsText")) {
      result = frame.fill("$piece({0})", result);
    }
    if (findings.holds(call, Need.FREEZE)) {
      return call.type().is("java.util.stream.Collector")
          ? Js.call("$finishing", result, Js.variable("$frozen"))
          : Js.call("$frozen", result);
    }
    return result;
  }

  /** Fills in a template's questions to the analysis. */
  String answered(Expr call, String template) {
    String text =
        QUESTION
            .matcher(template)
            .replaceAll(it -> Matcher.quoteReplacement(answer(call, it.group(1))));
    Matcher choice = CHOICE.matcher(text);
    return !text.equals(template) && choice.matches()
        ? choice.group(choice.group(1).equals("true") ? 2 : 3)
        : text;
  }

  private String answer(Expr call, String question) {
    if (!question.equals("linkedMap")) {
      return String.valueOf(findings.holds(call, Need.valueOf(question.toUpperCase(Locale.ROOT))));
    } else if (!findings.holds(call, Need.TRACK_ORDER)) {
      return "({})";
    } else if (call instanceof Expr.Fill) {
      frame.script.features.add("orderedKeys");
    }
    return "$linkedMap()";
  }
}
