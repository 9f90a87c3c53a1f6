package dev.twofold.processor.internal.script.tree;

import dev.twofold.processor.internal.script.library.Row;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/** An expression. */
public sealed interface Expr extends Node {
  Type type();

  /** A string, a boxed primitive, an enum constant's JSON name, or null. */
  record Literal(Type type, @Nullable Object value) implements Expr {
    public static final Literal TRUE = new Literal(Type.BOOLEAN, true);
    public static final Literal FALSE = new Literal(Type.BOOLEAN, false);
    public static final Literal NULL = new Literal(Type.NULL, null);

    public static Literal of(int value) {
      return new Literal(Type.INT, value);
    }

    public static Literal of(String value) {
      return new Literal(Type.STRING, value);
    }

    public static Literal defaultOf(Type type) {
      return switch (type.name()) {
        case "boolean" -> FALSE;
        case "char" -> new Literal(type, '\0');
        default -> new Literal(type, type.isPrimitive() ? 0 : null);
      };
    }
  }

  record Local(Variable variable) implements Expr {
    @Override
    public Type type() {
      return variable.type();
    }
  }

  record Global(Constant constant) implements Expr {
    @Override
    public Type type() {
      return constant.type();
    }
  }

  record FieldRead(Type type, Expr target, Field field) implements Expr {}

  record ArrayRead(Type type, Expr array, Expr index) implements Expr {}

  /** Assigns to a local, a field or an array's element, and gives the value. */
  record Assign(Expr target, Expr value) implements Expr {
    @Override
    public Type type() {
      return target.type();
    }
  }

  /** Names a value, so that the body can use it twice and it is computed once. */
  record Let(Variable variable, Expr value, Expr body) implements Expr {
    @Override
    public Type type() {
      return body.type();
    }
  }

  record Sequence(Expr first, Expr second) implements Expr {
    @Override
    public Type type() {
      return second.type();
    }
  }

  record Not(Expr operand) implements Expr {
    @Override
    public Type type() {
      return Type.BOOLEAN;
    }
  }

  record Negate(Expr operand) implements Expr {
    @Override
    public Type type() {
      return operand.type();
    }
  }

  record Binary(Operator operator, Expr left, Expr right) implements Expr {
    @Override
    public Type type() {
      return operator.givesBoolean() ? Type.BOOLEAN : left.type();
    }
  }

  /** Joins values that JavaScript prints as Java does; {@code null} prints as "null" in both. */
  record Concat(List<Expr> parts) implements Expr {
    @Override
    public Type type() {
      return Type.STRING;
    }
  }

  record Conditional(Type type, Expr test, Expr then, Expr otherwise) implements Expr {}

  /** Converts between primitives. */
  record Convert(Type type, Expr operand) implements Expr {}

  /** The same value under another type. */
  record Retype(Type type, Expr operand) implements Expr {}

  /** Throws for null. */
  record NonNull(Expr operand) implements Expr {
    @Override
    public Type type() {
      return operand.type();
    }
  }

  /** Wraps a value that does not show its class, since it is going where any class may be. */
  record Wrap(Type type, Expr operand) implements Expr {}

  /** Undoes {@link Wrap}. */
  record Unwrap(Type type, Expr operand) implements Expr {}

  /** Tests for exactly one class, in a value that is not null. */
  record HasClass(Expr operand, Type exact) implements Expr {
    @Override
    public Type type() {
      return Type.BOOLEAN;
    }
  }

  record InstanceOf(Expr operand, Type tested) implements Expr {
    @Override
    public Type type() {
      return Type.BOOLEAN;
    }
  }

  record Invoke(Method method, List<Expr> arguments) implements Expr {
    @Override
    public Method method() {
      return method.written();
    }

    @Override
    public Type type() {
      return method.returnType();
    }
  }

  /** Makes an object with all its fields. */
  record NewObject(Type type, List<FieldValue> fields) implements Expr {}

  record FieldValue(Field field, Expr value) implements Node {}

  record NewArray(Type type, List<Expr> elements) implements Expr {}

  record Lambda(Type type, List<Variable> parameters, Stmt body) implements Expr {}

  /** Calls a lambda. */
  record Apply(Type type, Expr function, List<Expr> arguments) implements Expr {}

  /**
   * A call of the JDK or of our own API.
   *
   * @param template JavaScript with a hole {@code {n}} for each operand
   * @param member what is called, whose signature says where the operands' objects go
   * @param operands the receiver if there is one, the arguments, then what the template derives
   */
  record Call(
      Type type,
      Row row,
      String template,
      @Nullable ExecutableElement member,
      boolean hasReceiver,
      List<Expr> operands)
      implements Expr {}

  /** JavaScript that the translator itself needs. No object flows through it. */
  record Intrinsic(Type type, String template, List<Expr> operands) implements Expr {
    public static Intrinsic of(Type type, String template, Expr... operands) {
      return new Intrinsic(type, template, List.of(operands));
    }
  }

  /**
   * Makes a collection, an array or an optional that no table row stands for.
   *
   * @param operands of the template; the last may be a lambda that gives an element or a map's
   *     value
   */
  record Fill(Type type, Kind kind, String template, List<Expr> operands) implements Expr {}

  /** Marks a value that leaves the script whole, as an emitted event or a result. */
  record Published(Expr operand) implements Expr {
    @Override
    public Type type() {
      return operand.type();
    }
  }

  /** A callback that a table row needs: the equality, order, text or hash of a type variable. */
  record Derived(String variable, Expr function) implements Expr {
    @Override
    public Type type() {
      return Type.OPAQUE;
    }
  }
}
