package dev.twofold.processor.internal.script.backend;

import dev.twofold.processor.internal.script.js.Js;
import dev.twofold.processor.internal.script.tree.EntryPoints;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Node;

/** Lets an event's handler have the body that was decoded for its key, as it does on the JVM. */
final class BodyReads {
  private static final String KEYS_BY_BODY = "keysByBody";

  private BodyReads() {}

  /** Returns whether a node is the call of a reader on an event's body. */
  static boolean isDecoding(Node node) {
    return node instanceof Expr.Invoke reader
        && reader.arguments().size() == 1
        && reader.arguments().getFirst() instanceof Expr.Intrinsic parse
        && parse.template().equals(EntryPoints.PARSE_BODY);
  }

  static void noteKeys(Script script, EntryPoints entries) {
    if (entries.routes().stream()
        .map(EntryPoints.Route::key)
        .anyMatch(key -> key != null && key.contains(BodyReads::isDecoding))) {
      script.features.add(KEYS_BY_BODY);
    }
  }

  static boolean isShared(Script script) {
    return script.features.contains(KEYS_BY_BODY);
  }

  static Js shared(Frame frame, Expr.Invoke reader) {
    Expr.Intrinsic parse = (Expr.Intrinsic) reader.arguments().getFirst();
    return frame.fill(
        frame.isForKey() ? "$decodeForKey({0}, {1})" : "$decodeAgain({0}, {1})",
        frame.js(parse.operands().getFirst()),
        Js.variable(frame.script.name(reader.method())));
  }
}
