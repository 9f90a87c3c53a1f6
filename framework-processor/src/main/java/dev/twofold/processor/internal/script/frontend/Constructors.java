package dev.twofold.processor.internal.script.frontend;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Field;
import dev.twofold.processor.internal.script.tree.Method;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.script.tree.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Lowers {@code new}. A constructor that only stores its arguments becomes an object literal. */
final class Constructors {
  private final Lowering lowering;

  Constructors(Lowering lowering) {
    this.lowering = lowering;
  }

  Expr create(Invocation call) {
    Type type = call.resultType();
    List<Expr> arguments = new ArrayList<>(call.convertedArguments(lowering.conversions));
    if (!type.isEnum()) {
      lowering.program.classes().add(type);
    }
    if (!type.isUser()) {
      return explain(new Expr.NewObject(type, List.of()), call);
    }
    for (Element captured : lowering.captures.of(type)) {
      Expr value =
          captured instanceof TypeElement
              ? lowering.current().selfAs(captured)
              : lowering.current().read(captured);
      arguments.add(lowering.conversions.convert(value, Type.of(captured.asType())));
    }
    Method factory = method(call, null);
    Expr.NewObject literal = literal(factory);
    return literal == null || !canInline(factory, literal, arguments)
        ? new Expr.Invoke(factory, arguments)
        : inline(factory, literal, arguments);
  }

  /**
   * Returns the field that each parameter goes to, or null if the constructor does anything else.
   */
  @Nullable List<Field> storedFields(Invocation call) {
    Method factory = method(call, null);
    Expr.NewObject literal = literal(factory);
    List<Field> stored = new ArrayList<>();
    for (Variable parameter : factory.parameters()) {
      List<Expr.FieldValue> uses =
          literal == null
              ? List.of()
              : literal.fields().stream().filter(it -> mentions(it, parameter)).toList();
      if (uses.size() != 1 || !isParameter(uses.get(0).value())) {
        return null;
      }
      stored.add(uses.get(0).field());
    }
    return stored;
  }

  /** Makes an object without running a constructor. Fields that are not given get their zero. */
  Expr.NewObject object(Type type, List<Expr.FieldValue> given) {
    List<Expr.FieldValue> values = new ArrayList<>(given);
    for (VariableElement element : lowering.fields.all(type)) {
      Field field = lowering.fields.of(element);
      if (given.stream().noneMatch(it -> it.field().equals(field))) {
        values.add(
            new Expr.FieldValue(
                field, Expr.Literal.defaultOf(lowering.fields.type(type, element))));
      }
    }
    return lowering.program.locate(new Expr.NewObject(type, values), lowering.here());
  }

  /**
   * @param target the class of the object that is to be initialised, or null to make one
   */
  private Method method(Invocation call, @Nullable Type target) {
    ExecutableElement member = call.member();
    Type type = target == null ? call.resultType() : target;
    List<Type> types =
        IntStream.range(0, call.arguments().size()).mapToObj(call::parameterType).toList();
    List<Object> key = List.of(member, type, types, target == null);
    Method known = lowering.instances.find(key, call);
    if (known != null) {
      return known;
    }
    TreePath path = lowering.methods.source(member);
    Variable self = Variable.neverNull("self", type);
    Body body =
        new Body(
            lowering, path == null ? lowering.here().path() : path, call.bindings(), self, type);
    List<Variable> own = UserMethods.parameters(body, member, types);
    List<Variable> parameters = new ArrayList<>(own);
    List<Stmt> statements = new ArrayList<>();
    if (target != null) {
      parameters.add(0, self);
    }
    for (Element captured : target == null ? lowering.captures.of(type) : List.<Element>of()) {
      Variable parameter = new Variable("captured", Type.of(captured.asType()));
      parameters.add(parameter);
      statements.add(
          new Stmt.Evaluate(
              new Expr.Assign(
                  requireNonNull(lowering.captures.read(self.read(), captured::equals)),
                  parameter.read())));
    }
    Method method =
        new Method(
            (target == null ? "new" : "init") + Members.owner(member).simpleName(),
            parameters,
            type);
    method.markAsConstructor();
    if (path == null) {
      statements.addAll(
          lowering.classFiles.has(member)
              ? lowering.classFiles.construct(member, self, own)
              : storeAll(body, member, self));
    }
    lowering.instances.add(key, call, method);
    if (path != null) {
      lowering.enums.whileConstructing(
          self, () -> statements.addAll(statements(body, path, member)));
    }
    method.define(target == null ? factory(self, statements) : new Stmt.Block(statements));
    return method;
  }

  private List<Stmt> statements(Body body, TreePath path, ExecutableElement member) {
    Variable self = requireNonNull(body.self());
    List<Stmt> statements = new ArrayList<>();
    boolean delegates = false;
    for (StatementTree tree : ((MethodTree) path.getLeaf()).getBody().getStatements()) {
      if (tree instanceof ExpressionStatementTree statement
          && statement.getExpression() instanceof MethodInvocationTree call
          && body.findElement(call.getMethodSelect()) instanceof ExecutableElement other
          && other.getKind() == ElementKind.CONSTRUCTOR) {
        delegates = Members.declaring(other).equals(Members.declaring(member));
        statements.add(
            lowering.at(
                body.position(tree),
                () -> chain(new Invocations(body).resolve(call)),
                Stmt.Block::of));
        if (!delegates) {
          statements.addAll(initialisers(body, (ClassTree) path.getParentPath().getLeaf(), self));
        }
      } else {
        statements.add(body.statement(tree));
      }
    }
    statements.removeIf(Stmt.Block.of()::equals);
    // A compact constructor's assignments are implicit.
    boolean assigns =
        statements.stream().anyMatch(it -> it.contains(node -> assignedField(node, self) != null));
    if (self.type().isRecord() && !delegates && !assigns) {
      statements.addAll(storeAll(body, member, self));
    }
    if (self.type().isEnum()
        && statements.stream().anyMatch(it -> it.contains(node -> leaks(node, self)))) {
      throw Refusal.syntax(
          "an enum's constructor that calls its own methods", "Make those methods static.");
    }
    return statements;
  }

  private Stmt chain(Invocation call) {
    Type owner = Members.owner(call.member());
    if (owner.isException() && !owner.isUser()) {
      return new Stmt.Evaluate(explain(call.self(), call));
    } else if (!owner.isUser() && !owner.isOpen()) {
      throw Refusal.syntax(
          "a class that extends " + owner.simpleName(), "Keep one in a field instead.");
    }
    Method initialiser = owner.isUser() ? method(call, call.self().type()) : null;
    if (initialiser == null || initialiser.body().equals(Stmt.Block.of())) {
      return new Stmt.Block(call.arguments().stream().<Stmt>map(Stmt.Evaluate::new).toList());
    }
    List<Expr> arguments = new ArrayList<>(call.convertedArguments(lowering.conversions));
    arguments.add(0, call.self());
    return new Stmt.Evaluate(new Expr.Invoke(initialiser, arguments));
  }

  private Expr explain(Expr exception, Invocation call) {
    Expr message = Expr.Literal.NULL;
    Expr cause = Expr.Literal.NULL;
    for (Expr argument : call.arguments()) {
      if (argument.type().isException()) {
        cause = argument;
      } else if (message.equals(Expr.Literal.NULL)) {
        message = Exprs.unlessNull(argument, Expr.Literal.NULL, lowering.texts::text);
      }
    }
    if (call.arguments().size() == 1 && call.arguments().get(0).type().isException()) {
      return Exprs.reuse(
          cause,
          it ->
              explained(
                  exception, Exprs.unlessNull(it, Expr.Literal.NULL, lowering.texts::text), it));
    }
    return explained(exception, message, cause);
  }

  private static Expr explained(Expr exception, Expr message, Expr cause) {
    return Expr.Intrinsic.of(
        exception.type(), "$explain({0}, {1}, {2})", exception, message, cause);
  }

  private List<Stmt> initialisers(Body body, ClassTree type, Variable self) {
    List<Stmt> statements = new ArrayList<>();
    for (Tree member : type.getMembers()) {
      if (member instanceof BlockTree block && !block.isStatic()) {
        statements.add(body.statement(block));
      } else if (member instanceof VariableTree tree
          && body.findElement(tree) instanceof VariableElement field
          && !Members.isStatic(field)) {
        Expr target = lowering.fields.target(self.read(), field);
        if (tree.getInitializer() != null) {
          Expr assign =
              new Expr.Assign(target, body.expression(tree.getInitializer(), target.type()));
          statements.add(lowering.program.locate(new Stmt.Evaluate(assign), body.position(tree)));
        }
      }
    }
    return statements;
  }

  /** Does what a record's canonical constructor does, which is assumed of a class file's too. */
  private List<Stmt> storeAll(Body body, ExecutableElement constructor, Variable self) {
    List<Expr> parameters = constructor.getParameters().stream().map(body::read).toList();
    List<VariableElement> fields = lowering.fields.all(Members.owner(constructor));
    List<Type> held = fields.stream().map(it -> Type.of(it.asType())).toList();
    List<Type> taken = Members.parameterTypes(constructor).stream().map(Type::of).toList();
    if (!taken.equals(held) && (!taken.isEmpty() || self.type().isRecord())) {
      throw new Refusal(Message.NO_BODY, Members.describe(constructor));
    }
    List<Stmt> statements = new ArrayList<>();
    for (int i = 0; i < parameters.size(); i++) {
      Expr target = lowering.fields.target(self.read(), fields.get(i));
      statements.add(
          new Stmt.Evaluate(
              new Expr.Assign(
                  target, lowering.conversions.convert(parameters.get(i), target.type()))));
    }
    return statements;
  }

  /** Moves the first assignments to fields into the literal that makes the object. */
  private Stmt factory(Variable self, List<Stmt> statements) {
    Deque<Stmt> rest = new ArrayDeque<>(statements);
    List<Stmt> result = new ArrayList<>();
    while (!rest.isEmpty() && !mentions(rest.getFirst(), self)) {
      result.add(rest.removeFirst());
    }
    List<Expr.FieldValue> values = new ArrayList<>();
    while (rest.peekFirst() instanceof Stmt.Evaluate first
        && first.expression() instanceof Expr.Assign assign) {
      Field field = assignedField(assign, self);
      if (field == null
          || mentions(assign.value(), self)
          || values.stream().anyMatch(it -> it.field().equals(field))) {
        break;
      }
      values.add(new Expr.FieldValue(field, assign.value()));
      rest.removeFirst();
    }
    Expr object = object(self.type(), values);
    if (!rest.isEmpty()) {
      result.add(new Stmt.Declare(self, object));
      result.addAll(rest);
    }
    result.add(new Stmt.Return(rest.isEmpty() ? object : self.read()));
    return result.size() == 1 ? result.get(0) : new Stmt.Block(result);
  }

  private static Expr.@Nullable NewObject literal(Method factory) {
    return factory.body() instanceof Stmt.Return result
            && result.value() instanceof Expr.NewObject object
        ? object
        : null;
  }

  private static boolean canInline(Method factory, Expr.NewObject literal, List<Expr> arguments) {
    List<Expr> values =
        literal.fields().stream()
            .map(it -> Exprs.bare(it.value()))
            .filter(it -> !(it instanceof Expr.Literal))
            .toList();
    return values.equals(Exprs.read(factory.parameters()))
        && arguments.size() == values.size()
        && literal.fields().stream().noneMatch(it -> it.contains(Expr.NonNull.class::isInstance));
  }

  private Expr inline(Method factory, Expr.NewObject literal, List<Expr> arguments) {
    List<Expr> parameters = Exprs.read(factory.parameters());
    List<Expr.FieldValue> values = new ArrayList<>();
    for (Expr.FieldValue value : literal.fields()) {
      int index = parameters.indexOf(Exprs.bare(value.value()));
      values.add(index < 0 ? value : new Expr.FieldValue(value.field(), arguments.get(index)));
    }
    return new Expr.NewObject(literal.type(), values);
  }

  private static boolean isParameter(Expr value) {
    return Exprs.bare(value) instanceof Expr.Local
        && !value.contains(Expr.NonNull.class::isInstance);
  }

  private static @Nullable Field assignedField(Node node, Variable self) {
    return node instanceof Expr.Assign assign
            && assign.target() instanceof Expr.FieldRead read
            && read.target().equals(self.read())
        ? read.field()
        : null;
  }

  private static boolean mentions(Node node, Variable variable) {
    return node.contains(variable.read()::equals);
  }

  /** While an enum's constant is built, {@code this} is its fields and not yet its name. */
  private static boolean leaks(Node node, Variable self) {
    boolean isAllowed =
        node instanceof Expr.FieldRead
            || node instanceof Stmt.Return
            || (node instanceof Expr.Invoke invoke && invoke.method().isConstructor());
    return !isAllowed && node.children().contains(self.read());
  }
}
