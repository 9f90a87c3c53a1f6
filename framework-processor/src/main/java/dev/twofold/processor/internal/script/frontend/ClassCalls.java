package dev.twofold.processor.internal.script.frontend;

import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.lang.model.element.ExecutableElement;

/** Lowers the calls that a {@code Class} steers, where its type argument says which class it is. */
final class ClassCalls {
  private static final Set<String> MEMBERS =
      Set.of("java.lang.Class.isInstance", "java.lang.Class.cast", "java.lang.Enum.valueOf");

  private final Lowering lowering;

  ClassCalls(Lowering lowering) {
    this.lowering = lowering;
  }

  static boolean handles(Invocation call) {
    String member = Members.owner(call.member()).name() + "." + call.name();
    return MEMBERS.contains(member);
  }

  Expr call(Invocation call) {
    Expr value = call.arguments().get(call.arguments().size() - 1);
    Expr named = call.receiver() == null ? call.arguments().get(0) : call.self();
    Type type = lowering.declared(named.type().argument(0));
    Expr limit =
        Expr.Intrinsic.of(
            call.resultType(), "$limit(\"a Class that is not the one its type names\")");
    UnaryOperator<Expr> lower =
        switch (call.name()) {
          case "isInstance" -> it -> lowering.conversions.test(it, type);
          case "cast" -> it -> lowering.conversions.convert(it, type);
          default -> name -> valueOf(type, name);
        };
    return Exprs.reuse(
        Exprs.nonNull(named),
        value,
        (given, it) ->
            Exprs.choose(Exprs.same(given, Expr.Literal.of(type.name())), lower.apply(it), limit));
  }

  private Expr valueOf(Type type, Expr name) {
    ExecutableElement valueOf =
        Members.methods(type).stream()
            .filter(it -> Enums.isImplicit(it) && Members.name(it).equals("valueOf"))
            .findFirst()
            .orElseThrow(() -> Refusal.syntax("Enum.valueOf of " + type, "Name the enum's class."));
    return lowering.calls.call(null, valueOf, List.of(name));
  }
}
