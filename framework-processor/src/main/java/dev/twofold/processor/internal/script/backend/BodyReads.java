package dev.twofold.processor.internal.script.backend;

import dev.twofold.processor.internal.script.js.Js;
import dev.twofold.processor.internal.script.js.Lines;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Stmt;
import java.util.ArrayList;
import java.util.List;

/** Reads an event's body with as few calls as it can, since nearly every event pays for them. */
final class BodyReads {
  /** The script's feature of reading an event's body for its key. */
  static final String KEYS_BY_BODY = "keysByBody";

  private static final String PARSE = "$body({0})";

  private BodyReads() {}

  static boolean isParse(Expr expr) {
    return expr instanceof Expr.Intrinsic it && it.template().equals(PARSE);
  }

  /** Returns the template that parses a body in this script. */
  static String template(Script script) {
    if (script.features.contains(KEYS_BY_BODY)) {
      return "$keyedBody({0})";
    }
    return script.features.contains("exactNumbers") && !script.features.contains("orderedKeys")
        ? "$usualJson.test({0}.bodyRaw) ? JSON.parse({0}.bodyRaw) : " + PARSE
        : PARSE;
  }

  /**
   * Puts the expression that reads an event in place of its reader, in the call of a handler.
   *
   * @param before gets the statement that parses the body
   */
  static Expr inline(Frame frame, Expr call, Lines before) {
    if (call instanceof Expr.NonNull checked) {
      return new Expr.NonNull(inline(frame, checked.operand(), before));
    }
    if (!(call instanceof Expr.Invoke handler) || frame.script.features.contains(KEYS_BY_BODY)) {
      return call;
    }
    List<Expr> arguments = new ArrayList<>(handler.arguments());
    arguments.replaceAll(argument -> inlineReader(frame, argument, before));
    return new Expr.Invoke(handler.method(), arguments);
  }

  private static Expr inlineReader(Frame frame, Expr argument, Lines before) {
    if (!(argument instanceof Expr.Invoke reader
        && reader.arguments().size() == 1
        && isParse(reader.arguments().get(0))
        && reader.method().body() instanceof Stmt.Return result
        && result.value() instanceof Expr.NewObject object)) {
      return argument;
    }
    Js parsed = frame.js(reader.arguments().get(0));
    before.add(
        object.fields().isEmpty()
            ? parsed.text() + ";"
            : "const "
                + frame.declare(reader.method().parameters().get(0))
                + " = "
                + parsed.text()
                + ";");
    return object;
  }
}
