package dev.twofold.processor.internal.script.frontend;

import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Method;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/** Finds which code a user's type runs for {@code equals}, {@code hashCode} or {@code toString}. */
final class ObjectMethods {
  private final Lowering lowering;
  private final Map<List<Object>, Method> derived = new HashMap<>();

  ObjectMethods(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Returns the call of the type's own version of a method, or null if it has the default one. */
  @Nullable Invocation written(Expr receiver, String name, Expr... arguments) {
    Invocation call = lowering.calls.resolveByName(receiver, name, arguments);
    ExecutableElement member = lowering.calls.override(receiver.type(), call.member());
    boolean isImplicit = receiver.type().isRecord() && lowering.methods.source(member) == null;
    return Members.owner(member).isUser() && !Members.isAbstract(member) && !isImplicit
        ? new Invocation(receiver, member, call.arguments(), call.bindings())
        : null;
  }

  /** Calls a function that is written once for a type, and may call itself. */
  Expr derive(String name, Type result, List<Expr> arguments, Function<List<Expr>, Expr> body) {
    List<Type> types = arguments.stream().map(Expr::type).toList();
    List<Object> key = List.of(name, types, result);
    Method method = derived.get(key);
    if (method == null) {
      Expr.Lambda signature = Exprs.lambda(types, _ -> Expr.Literal.NULL);
      method = new Method(name, signature.parameters(), result);
      derived.put(key, method);
      try {
        method.define(new Stmt.Return(body.apply(Exprs.read(signature.parameters()))));
      } catch (Refusal refusal) {
        derived.remove(key);
        throw refusal;
      }
    }
    return new Expr.Invoke(method, arguments);
  }

  List<Expr> components(Expr record) {
    return Members.fields(record.type()).stream()
        .map(it -> lowering.fields.read(record, it))
        .toList();
  }
}
