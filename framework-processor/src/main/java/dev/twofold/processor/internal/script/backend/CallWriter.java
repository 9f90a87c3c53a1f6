package dev.twofold.processor.internal.script.backend;

import static java.util.Objects.requireNonNull;

import dev.twofold.processor.internal.script.analysis.Findings;
import dev.twofold.processor.internal.script.analysis.Need;
import dev.twofold.processor.internal.script.js.Js;
import dev.twofold.processor.internal.script.library.Shortcuts;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a row of the library, with the checks that analysis found this call to need. */
final class CallWriter {
  private static final Pattern QUESTION = Pattern.compile("\\{\\?(\\w+)}");
  private static final Pattern TEXT = Pattern.compile("\"[^\"]*\"");
  private static final Pattern CHOICE = Pattern.compile("(true|false) \\? (.*) : (.*)");

  private final Frame frame;
  private final Findings findings;

  CallWriter(Frame frame) {
    this.frame = frame;
    this.findings = frame.script.findings;
  }

  Js call(Expr.Call call) {
    if (call.operands().isEmpty() && TEXT.matcher(call.template()).matches()) {
      return Js.literal(call.template());
    }
    return isInlined(call) ? inlined(call) : joined(call, call.template(), call.operands());
  }

  /** Writes a call whose result is not used. */
  Js effect(Expr.Call call) {
    return call.row().has("appends") ? joined(call, "{0}.push({1})", call.operands()) : call(call);
  }

  /** Takes in the calls that give the first operand, as far as shortcuts go. */
  private Js joined(Expr.Call call, String template, List<Expr> operands) {
    if (!operands.isEmpty() && Exprs.bare(operands.getFirst()) instanceof Expr.Call first) {
      Optional<String> both = Shortcuts.get().joined(first.template(), template);
      if (both.isPresent()) {
        Stream<Expr> all = Stream.concat(first.operands().stream(), operands.stream().skip(1));
        return joined(call, both.get(), all.toList());
      }
    }
    return Arguments.pass(frame, operands, values -> call(call, template, new ArrayList<>(values)));
  }

  /** Returns whether a row only applies a lambda to its receiver, as those of Optional do. */
  private static boolean isInlined(Expr.Call call) {
    return call.row().has("applies")
        && Exprs.bare(call.operands().get(1)) instanceof Expr.Lambda lambda
        && lambda.body() instanceof Stmt.Return result
        && result.value() != null
        && !result.contains(node -> node instanceof Expr.Assign || node instanceof Expr.Lambda);
  }

  private Js inlined(Expr.Call call) {
    Expr.Lambda lambda = (Expr.Lambda) Exprs.bare(call.operands().get(1));
    Variable parameter = lambda.parameters().get(0);
    Js receiver = frame.js(call.operands().get(0));
    Js name = frame.bind(parameter, frame.temporary(parameter.name()));
    Js body = frame.js(requireNonNull(((Stmt.Return) lambda.body()).value()));
    // Like the lambda that it stands for, the body must not be computed ahead of its place.
    Js deferred = new Js(body.text(), body.precedence(), Js.Cost.CONSTANT);
    return Js.sequence(
        List.of(
            Js.assignment(name, receiver),
            frame.fill(call.template().replace("{1}({0})", "{1}"), name, deferred)));
  }

  private Js call(Expr.Call call, String template, List<Js> operands) {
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
    Js result = frame.fill(answered(call, template), call.row().flags().keySet(), operands);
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
