package dev.twofold.processor.internal.script.frontend;

import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Method;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.script.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import javax.lang.model.element.TypeElement;

/** Chooses code by a value's class, among the classes that the program makes. */
final class Dispatch {
  private final Lowering lowering;
  private final Map<List<Object>, Method> methods = new HashMap<>();

  Dispatch(Lowering lowering) {
    this.lowering = lowering;
  }

  /**
   * Calls a function that has one branch for each class that a receiver may have.
   *
   * @param name tells operations apart, together with the types
   * @param branch gives the code for the receiver under its exact type, and the arguments
   */
  Expr on(
      Expr receiver,
      String name,
      Type result,
      List<Expr> arguments,
      BiFunction<Expr, List<Expr>, Expr> branch) {
    List<Type> types = arguments.stream().map(Expr::type).toList();
    List<Object> key = List.of(receiver.type(), name, result, types);
    Method method = methods.get(key);
    if (method == null) {
      List<Variable> parameters =
          new ArrayList<>(List.of(Variable.neverNull("self", receiver.type())));
      types.forEach(type -> parameters.add(new Variable("argument", type)));
      Method created = new Method(name + "Of" + receiver.type().simpleName(), parameters, result);
      lowering.defineLast(created, () -> branches(created, branch));
      methods.put(key, created);
      method = created;
    }
    List<Expr> all = new ArrayList<>(List.of(Exprs.nonNull(receiver)));
    all.addAll(arguments);
    return new Expr.Invoke(method, all);
  }

  /** Returns a value's class, which a script holds as its name. */
  Expr classOf(Expr receiver, Type result) {
    Type type = receiver.type();
    if (type.isException()) {
      return Expr.Intrinsic.of(result, "{0}.javaClass", receiver);
    } else if (lowering.isPolymorphic(type)) {
      return on(
          receiver, "class", result, List.of(), (exact, none) -> exactClass(exact.type(), result));
    }
    return new Expr.Sequence(Exprs.nonNull(receiver), exactClass(type, result));
  }

  /** Gives the simple name of a value's class. */
  Expr simpleNameOf(Expr value) {
    Expr name = classOf(value, Type.STRING);
    TypeElement element = value.type().element();
    if (!(name instanceof Expr.Sequence) || element == null) {
      return Expr.Intrinsic.of(Type.STRING, "$simpleName({0})", name);
    }
    Expr known = Expr.Literal.of(element.getSimpleName().toString());
    return Exprs.isNeverNull(value) ? known : new Expr.Sequence(Exprs.nonNull(value), known);
  }

  private static Expr exactClass(Type type, Type result) {
    if (type.isContainer() || type.element() == null) {
      throw Refusal.syntax("getClass() of " + type, "Use it on your own classes only.");
    }
    return new Expr.Literal(result, type.name());
  }

  private Stmt branches(Method method, BiFunction<Expr, List<Expr>, Expr> branch) {
    List<Expr> parameters = Exprs.read(method.parameters());
    Expr self = parameters.get(0);
    Type type = self.type();
    List<Type> classes = new ArrayList<>(lowering.program.classesOf(type));
    if (type.isOpen() && lowering.declared(Type.STRING).is(type.name())) {
      classes.add(0, lowering.declared(Type.STRING));
    } else if (type.isUser() && Descriptor.isFunctional(type)) {
      classes.add(Type.FUNCTION);
    }
    List<Stmt> statements = new ArrayList<>();
    for (Type exact : classes) {
      boolean isWrapped = !exact.equals(Type.FUNCTION) && Conversions.isWrapped(exact, type);
      Expr narrowed = isWrapped ? new Expr.Unwrap(exact, self) : new Expr.Retype(exact, self);
      Expr result;
      try {
        result =
            lowering.conversions.convert(
                branch.apply(narrowed, parameters.subList(1, parameters.size())),
                method.returnType());
      } catch (Refusal refusal) {
        // Any class may be behind Object, and most of them never reach this particular call.
        if (type.isOpen() || exact.equals(Type.FUNCTION)) {
          continue;
        }
        throw refusal;
      }
      statements.add(new Stmt.If(new Expr.HasClass(self, exact), new Stmt.Return(result), null));
    }
    String what = "the class of this " + type.simpleName() + ", which " + method.name() + " needs";
    statements.add(
        new Stmt.Return(
            Expr.Intrinsic.of(method.returnType(), "$limit({0})", Expr.Literal.of(what))));
    return new Stmt.Block(statements);
  }
}
