package dev.twofold.processor.internal.script.frontend;

import com.google.common.collect.Lists;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Operator;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.script.tree.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Lowers one compiled method by following each path through it. That suits what events have:
 * defaults, validation and small derived values. Loops, handlers and lambdas are refused.
 */
final class Bytecode {
  /** Paths multiply at each branch that does not throw. */
  private static final int MAX_STEPS = 5000;

  // In the order of the opcodes.
  private static final List<Operator> ARITHMETIC =
      List.of(
          Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY, Operator.DIVIDE, Operator.REMAINDER);
  private static final List<Operator> COMPARISONS =
      List.of(
          Operator.SAME,
          Operator.NOT_SAME,
          Operator.LESS,
          Operator.GREATER_OR_EQUAL,
          Operator.GREATER,
          Operator.LESS_OR_EQUAL);
  private static final List<Type> NUMBERS = List.of(Type.INT, Type.LONG, Type.FLOAT, Type.DOUBLE);
  private static final List<Type> CONVERTED =
      Stream.of(
              "long float double int float double int long double int long float byte char short"
                  .split(" "))
          .map(Type::named)
          .toList();
  private static final List<Object> CONSTANTS =
      List.of(-1, 0, 1, 2, 3, 4, 5, 0L, 1L, 0f, 1f, 2f, 0d, 1d);

  private final Lowering lowering;
  private final ClassFiles classFiles;
  private final ExecutableElement member;
  private final Type result;
  private final Map<Integer, Type> parameterTypes = new HashMap<>();
  private InsnList instructions = new InsnList();
  private int steps;

  /** What is on the operand stack, or in a local. */
  private sealed interface Value {}

  /** A literal or a variable. */
  private record Known(Expr expr) implements Value {}

  /** A call such as {@code List.of()}, whose type arguments only its destination tells. */
  private record Untyped(ExecutableElement creator) implements Value {}

  /** An object whose constructor has not run. */
  private record Unbuilt(AbstractInsnNode creation) implements Value {}

  /** The outcome of a comparison of longs or floating numbers, which a jump then tests. */
  private record Compared(Expr left, Expr right, int ifUnordered) implements Value {}

  Bytecode(Lowering lowering, ClassFiles classFiles, ExecutableElement member, Type result) {
    this.lowering = lowering;
    this.classFiles = classFiles;
    this.member = member;
    this.result = result;
  }

  List<Stmt> lower(MethodNode code, List<Expr> arguments) {
    if (!code.tryCatchBlocks.isEmpty()) {
      throw refusal();
    }
    instructions = code.instructions;
    Map<Integer, Value> locals = new HashMap<>();
    int slot = 0;
    int declared = Members.isStatic(member) ? 0 : -1;
    for (Expr argument : arguments) {
      locals.put(slot, new Known(argument));
      parameterTypes.put(slot, argument.type());
      TypeKind kind =
          declared < 0 ? TypeKind.DECLARED : Members.parameterTypes(member).get(declared).getKind();
      slot += kind == TypeKind.LONG || kind == TypeKind.DOUBLE ? 2 : 1;
      declared++;
    }
    return new Walk(List.of(), locals).from(instructions.getFirst());
  }

  private Refusal refusal() {
    return new Refusal(Message.NO_BODY, Members.describe(member));
  }

  private <T> T found(@Nullable T value) {
    if (value == null) {
      throw refusal();
    }
    return value;
  }

  /** Bytecode has one kind of constant for {@code int}, {@code char} and {@code boolean}. */
  private Expr as(Value value, Type type) {
    if (value instanceof Untyped untyped && !type.equals(Type.OPAQUE)) {
      return lowering.conversions.convert(
          located(lowering.calls.call(null, untyped.creator(), List.of(), type)), type);
    }
    if (!(value instanceof Known known)) {
      throw refusal();
    }
    if (type.equals(Type.BOOLEAN)
        && known.expr() instanceof Expr.Literal literal
        && literal.value() instanceof Integer flag) {
      return flag == 0 ? Expr.Literal.FALSE : Expr.Literal.TRUE;
    }
    if (known.expr().type().equals(Type.BOOLEAN) && type.equals(Type.INT)) {
      throw refusal();
    }
    return lowering.conversions.convert(known.expr(), type);
  }

  private Expr located(Expr expr) {
    return lowering.program.locate(expr, lowering.here());
  }

  private static Known literal(Object value) {
    return new Known(new Expr.Literal(Type.named(value.getClass().getName()).unboxed(), value));
  }

  /** One path through the method. */
  private final class Walk {
    private final List<Value> stack;
    private final Map<Integer, Value> locals;
    private final List<Stmt> statements = new ArrayList<>();
    private boolean alwaysThrows;

    Walk(List<Value> stack, Map<Integer, Value> locals) {
      this.stack = new ArrayList<>(stack);
      this.locals = new HashMap<>(locals);
    }

    List<Stmt> from(AbstractInsnNode first) {
      AbstractInsnNode next = first;
      while (next != null) {
        if (++steps > MAX_STEPS) {
          throw refusal();
        }
        next = step(next);
      }
      return statements;
    }

    /** Returns the next instruction, or null at the path's end. */
    private @Nullable AbstractInsnNode step(AbstractInsnNode instruction) {
      int opcode = instruction.getOpcode();
      if (instruction instanceof JumpInsnNode jump) {
        return jump(jump);
      } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
        if (opcode != Opcodes.RETURN) {
          statements.add(new Stmt.Return(pop(result)));
        }
        return null;
      } else if (opcode == Opcodes.NEW) {
        Type type = found(classFiles.type(((TypeInsnNode) instruction).desc));
        if (type.isException()) {
          return fail(instruction, type);
        }
        stack.add(new Unbuilt(instruction));
      } else if (instruction instanceof VarInsnNode local) {
        local(local);
      } else if (instruction instanceof FieldInsnNode field) {
        field(field);
      } else if (instruction instanceof MethodInsnNode call) {
        call(call);
      } else if (opcode >= Opcodes.ACONST_NULL && opcode <= Opcodes.LDC) {
        stack.add(constant(instruction));
      } else if (opcode >= 0) {
        operate(opcode);
      }
      return instruction.getNext();
    }

    private Value constant(AbstractInsnNode instruction) {
      if (instruction instanceof IntInsnNode small) {
        return literal(small.operand);
      } else if (instruction instanceof LdcInsnNode large) {
        return literal(
            found(large.cst instanceof Number || large.cst instanceof String ? large.cst : null));
      }
      return instruction.getOpcode() == Opcodes.ACONST_NULL
          ? new Known(Expr.Literal.NULL)
          : literal(CONSTANTS.get(instruction.getOpcode() - Opcodes.ICONST_M1));
    }

    private void operate(int opcode) {
      if (opcode >= Opcodes.IADD && opcode <= Opcodes.DREM) {
        Type type = NUMBERS.get((opcode - Opcodes.IADD) % 4);
        Expr right = pop(type);
        push(new Expr.Binary(ARITHMETIC.get((opcode - Opcodes.IADD) / 4), pop(type), right));
      } else if (opcode >= Opcodes.INEG && opcode <= Opcodes.DNEG) {
        push(new Expr.Negate(pop(NUMBERS.get(opcode - Opcodes.INEG))));
      } else if (opcode >= Opcodes.I2L && opcode <= Opcodes.I2S) {
        push(pop(CONVERTED.get(opcode - Opcodes.I2L)));
      } else if (opcode >= Opcodes.LCMP && opcode <= Opcodes.DCMPG) {
        Expr right = pop(Type.OPAQUE);
        stack.add(
            new Compared(
                pop(Type.OPAQUE),
                right,
                opcode == Opcodes.FCMPL || opcode == Opcodes.DCMPL ? -1 : 1));
      } else if (opcode == Opcodes.POP || opcode == Opcodes.POP2) {
        pop();
      } else if (opcode == Opcodes.DUP && !(stack.get(stack.size() - 1) instanceof Untyped)) {
        stack.add(stack.get(stack.size() - 1));
      } else if (opcode != Opcodes.CHECKCAST || !hasExactType()) {
        throw refusal();
      }
    }

    /** The compiler casts what generic methods return, whose exact type is known here anyway. */
    private boolean hasExactType() {
      return stack.get(stack.size() - 1) instanceof Known known
          && !lowering.isPolymorphic(known.expr().type());
    }

    private void local(VarInsnNode local) {
      if (local.getOpcode() < Opcodes.ISTORE) {
        stack.add(found(locals.get(local.var)));
      } else if (stack.get(stack.size() - 1) instanceof Untyped) {
        push(pop(found(parameterTypes.get(local.var))));
        locals.put(local.var, pop());
      } else {
        locals.put(local.var, pop());
      }
    }

    private void field(FieldInsnNode use) {
      VariableElement field = found(classFiles.field(use));
      switch (use.getOpcode()) {
        case Opcodes.GETSTATIC -> push(lowering.statics.read(field));
        case Opcodes.GETFIELD -> push(lowering.fields.read(pop(Type.OPAQUE), field));
        case Opcodes.PUTFIELD -> {
          Value value = pop();
          Expr target = lowering.fields.target(pop(Type.OPAQUE), field);
          statements.add(
              new Stmt.Evaluate(located(new Expr.Assign(target, as(value, target.type())))));
        }
        default -> throw new Refusal(Message.MUTABLE_STATIC, Members.describe(field));
      }
    }

    private void call(MethodInsnNode call) {
      ExecutableElement callee = found(classFiles.method(call));
      List<Expr> arguments = new ArrayList<>();
      for (TypeMirror parameter : Lists.reverse(Members.parameterTypes(callee))) {
        arguments.add(0, pop(parameter.getKind().isPrimitive() ? Type.of(parameter) : Type.OPAQUE));
      }
      if (callee.getKind() == ElementKind.CONSTRUCTOR) {
        construct(callee, pop(), arguments);
      } else if (!Members.isStatic(callee)) {
        // A call through super must not be dispatched again.
        Invocation invocation =
            lowering.calls.resolve(pop(Type.OPAQUE), callee, arguments, List.of(), Type.OPAQUE);
        push(
            call.getOpcode() == Opcodes.INVOKESPECIAL
                ? lowering.methods.callExactly(invocation)
                : lowering.calls.call(invocation));
      } else if (arguments.isEmpty() && !callee.getTypeParameters().isEmpty()) {
        stack.add(new Untyped(callee));
      } else if (classFiles.has(callee) && !Enums.isImplicit(callee)) {
        Invocation invocation =
            lowering.calls.resolve(null, callee, arguments, List.of(), Type.OPAQUE);
        push(classFiles.call(invocation, invocation.convertedArguments(lowering.conversions)));
      } else {
        push(lowering.calls.call(null, callee, arguments));
      }
    }

    private void construct(ExecutableElement constructor, Value object, List<Expr> arguments) {
      if (object instanceof Known self) {
        Type parent = Members.owner(constructor);
        if (parent.isUser()) {
          arguments.add(0, self.expr());
          statements.addAll(classFiles.statements(constructor, arguments, Type.VOID));
        } else if (!Set.of("java.lang.Object", "java.lang.Record").contains(parent.name())) {
          throw refusal();
        }
        return;
      }
      if (arguments.isEmpty() && !Members.declaring(constructor).getTypeParameters().isEmpty()) {
        stack.add(new Untyped(constructor));
      } else {
        push(lowering.calls.call(null, constructor, arguments));
      }
      Collections.replaceAll(stack, object, pop());
    }

    /** The message is not worth lowering, since it is most often a concatenation. */
    private @Nullable AbstractInsnNode fail(AbstractInsnNode creation, Type exception) {
      String message = Members.describe(member) + " threw it";
      for (AbstractInsnNode next = creation;
          next.getOpcode() != Opcodes.ATHROW;
          next = found(next.getNext())) {
        if (next instanceof LdcInsnNode text && text.cst instanceof String words) {
          message = words;
        }
      }
      lowering.program.classes().add(exception);
      statements.add(new Stmt.Evaluate(Exprs.fail(Type.VOID, exception.name(), message)));
      alwaysThrows = true;
      return null;
    }

    private @Nullable AbstractInsnNode jump(JumpInsnNode jump) {
      if (instructions.indexOf(jump.label) < instructions.indexOf(jump)) {
        throw refusal();
      }
      if (jump.getOpcode() == Opcodes.GOTO) {
        return jump.label;
      }
      Expr test = test(jump.getOpcode());
      Walk passed = new Walk(stack, locals);
      Stmt ifPassed = new Stmt.Block(passed.from(jump.getNext()));
      if (passed.alwaysThrows) {
        statements.add(new Stmt.If(new Expr.Not(test), ifPassed, null));
        return jump.label;
      }
      statements.add(
          new Stmt.If(test, new Stmt.Block(new Walk(stack, locals).from(jump.label)), ifPassed));
      return null;
    }

    /** Returns the condition under which a jump is taken. */
    private Expr test(int opcode) {
      if (opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL) {
        Expr value = pop(Type.OPAQUE);
        return negatedIf(
            opcode == Opcodes.IFNONNULL,
            Exprs.isNull(found(value.type().isOptional() ? null : value)));
      } else if (opcode == Opcodes.IF_ACMPEQ || opcode == Opcodes.IF_ACMPNE) {
        Expr right = pop(Type.OPAQUE);
        Expr left = pop(Type.OPAQUE);
        return negatedIf(
            opcode == Opcodes.IF_ACMPNE,
            Exprs.same(found(left.type().isEnum() ? left : null), right));
      }
      int index = (opcode - Opcodes.IFEQ) % COMPARISONS.size();
      Value last = pop();
      if (last instanceof Compared compared) {
        // With NaN every comparison fails, so one that must then hold is the negation of its
        // opposite.
        boolean holdsForNan =
            index == 1
                || (compared.ifUnordered() < 0
                    ? index == 2 || index == 5
                    : index == 3 || index == 4);
        return negatedIf(
            holdsForNan,
            new Expr.Binary(
                COMPARISONS.get(holdsForNan ? index ^ 1 : index),
                compared.left(),
                compared.right()));
      } else if (opcode >= Opcodes.IF_ICMPEQ) {
        return new Expr.Binary(COMPARISONS.get(index), pop(Type.INT), as(last, Type.INT));
      }
      Expr value = as(last, Type.OPAQUE);
      return value.type().equals(Type.BOOLEAN)
          ? negatedIf(opcode == Opcodes.IFEQ, value)
          : new Expr.Binary(COMPARISONS.get(index), as(last, Type.INT), Expr.Literal.of(0));
    }

    private Expr negatedIf(boolean isNegated, Expr test) {
      return isNegated ? new Expr.Not(test) : test;
    }

    /** Evaluates at once, which keeps the order of effects. */
    private void push(Expr value) {
      if (value.type().equals(Type.VOID) || value instanceof Expr.Assign) {
        statements.add(new Stmt.Evaluate(located(value)));
      } else if (value instanceof Expr.Literal) {
        stack.add(new Known(value));
      } else {
        Variable variable = new Variable("value", value.type());
        statements.add(new Stmt.Declare(variable, located(value)));
        stack.add(new Known(variable.read()));
      }
    }

    private Value pop() {
      return stack.remove(stack.size() - 1);
    }

    private Expr pop(Type type) {
      return as(pop(), type);
    }
  }
}
