package dev.twofold.processor.internal.script.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;

/** Builds and inspects common expressions. */
public final class Exprs {
  private Exprs() {}

  /** Looks through the nodes that leave a value as it is. */
  public static Expr bare(Expr expr) {
    if (expr instanceof Expr.Retype retype) {
      return bare(retype.operand());
    }
    return expr instanceof Expr.NonNull checked ? bare(checked.operand()) : expr;
  }

  public static Expr retype(Type type, Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      return new Expr.Literal(type, literal.value());
    }
    return expr.type().equals(type) ? expr : new Expr.Retype(type, expr);
  }

  public static Expr nonNull(Expr expr) {
    return isNeverNull(expr) ? expr : new Expr.NonNull(expr);
  }

  public static boolean isNeverNull(Expr expr) {
    if (expr.type().isPrimitive()) {
      return true;
    } else if (expr instanceof Expr.Literal literal) {
      return literal.value() != null;
    } else if (expr instanceof Expr.Local local) {
      return local.variable().isNeverNull();
    } else if (expr instanceof Expr.Global global) {
      return isNeverNull(global.constant().value());
    } else if (expr instanceof Expr.Retype retype) {
      return isNeverNull(retype.operand());
    } else if (expr instanceof Expr.Published published) {
      return isNeverNull(published.operand());
    } else if (expr instanceof Expr.Let let) {
      return isNeverNull(let.body());
    } else if (expr instanceof Expr.Conditional choice) {
      return isNeverNull(choice.then()) && isNeverNull(choice.otherwise());
    } else if (expr instanceof Expr.Invoke invoke) {
      return invoke.method().isConstructor();
    } else if (expr instanceof Expr.Call call) {
      ExecutableElement member = call.member();
      return !call.row().has("nullable")
          && !call.type().isOptional()
          && (member == null || member.getReturnType().getKind() != TypeKind.TYPEVAR);
    }
    return expr instanceof Expr.NonNull
        || expr instanceof Expr.Unwrap
        || expr instanceof Expr.NewObject
        || expr instanceof Expr.NewArray
        || expr instanceof Expr.Lambda
        || expr instanceof Expr.Concat;
  }

  /** Returns whether computing a value again, at once, is cheap and gives the same. */
  public static boolean isRepeatable(Expr expr) {
    Expr bare = bare(expr);
    return bare instanceof Expr.Literal
        || bare instanceof Expr.Local
        || bare instanceof Expr.Global
        || bare instanceof Expr.Lambda
        || (bare instanceof Expr.FieldRead read && isRepeatable(read.target()));
  }

  /** Gives a body, which must not assign, a value that it may use any number of times. */
  public static Expr reuse(Expr value, UnaryOperator<Expr> body) {
    return isRepeatable(value) && !(value instanceof Expr.NonNull)
        ? body.apply(value)
        : let(value, body);
  }

  /** As {@link #reuse(Expr, UnaryOperator)}, for two values that are computed in order. */
  public static Expr reuse(Expr first, Expr second, BiFunction<Expr, Expr, Expr> body) {
    UnaryOperator<Expr> rest = a -> reuse(second, b -> body.apply(a, b));
    return isRepeatable(second) ? reuse(first, rest) : let(first, rest);
  }

  public static Expr let(Expr value, UnaryOperator<Expr> body) {
    return let("value", value, body);
  }

  public static Expr let(String name, Expr value, UnaryOperator<Expr> body) {
    if (value instanceof Expr.Literal || bare(value) instanceof Expr.Lambda) {
      return body.apply(value);
    }
    Variable variable =
        isNeverNull(value)
            ? Variable.neverNull(name, value.type())
            : new Variable(name, value.type());
    return new Expr.Let(variable, value, body.apply(variable.read()));
  }

  public static Expr isNull(Expr expr) {
    return new Expr.Binary(Operator.SAME, expr, Expr.Literal.NULL);
  }

  public static Expr same(Expr left, Expr right) {
    return new Expr.Binary(Operator.SAME, left, right);
  }

  public static Expr and(Expr left, Expr right) {
    if (left.equals(Expr.Literal.TRUE)) {
      return right;
    }
    return right.equals(Expr.Literal.TRUE) ? left : new Expr.Binary(Operator.AND_THEN, left, right);
  }

  public static Expr or(Expr left, Expr right) {
    return left.equals(Expr.Literal.FALSE) ? right : new Expr.Binary(Operator.OR_ELSE, left, right);
  }

  public static Expr choose(Expr test, Expr then, Expr otherwise) {
    Type type = then.type().equals(Type.NULL) ? otherwise.type() : then.type();
    return new Expr.Conditional(type, test, then, otherwise);
  }

  /** Applies a function to a value that is not null; null gives {@code ifNull}. */
  public static Expr unlessNull(Expr value, Expr ifNull, UnaryOperator<Expr> function) {
    if (isNeverNull(value)) {
      return reuse(value, function);
    }
    Variable known = Variable.neverNull("value", value.type());
    return reuse(
        value,
        it -> choose(isNull(it), ifNull, new Expr.Let(known, it, function.apply(known.read()))));
  }

  public static Expr.Lambda lambda(List<Type> types, Function<List<Expr>, Expr> body) {
    List<Variable> parameters = new ArrayList<>();
    for (Type type : types) {
      String name = types.size() == 1 ? "it" : String.valueOf((char) ('a' + parameters.size()));
      parameters.add(new Variable(name, type));
    }
    return new Expr.Lambda(Type.OPAQUE, parameters, new Stmt.Return(body.apply(read(parameters))));
  }

  public static Expr.Lambda lambda(Type type, UnaryOperator<Expr> body) {
    return lambda(List.of(type), parameters -> body.apply(parameters.get(0)));
  }

  public static List<Expr> read(List<Variable> variables) {
    return variables.stream().<Expr>map(Variable::read).toList();
  }

  /** Runs statements where an expression is needed. */
  public static Expr run(Type type, Stmt body) {
    return new Expr.Apply(type, new Expr.Lambda(Type.OPAQUE, List.of(), body), List.of());
  }

  /** Throws one of the JDK's exceptions. */
  public static Expr fail(Type type, String exception, String message) {
    return Expr.Intrinsic.of(
        type, "$throw({0}, {1}, true)", Expr.Literal.of(exception), Expr.Literal.of(message));
  }
}
