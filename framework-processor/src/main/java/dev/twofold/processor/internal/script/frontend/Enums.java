package dev.twofold.processor.internal.script.frontend;

import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Method;
import dev.twofold.processor.internal.script.tree.Operator;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.script.tree.Variable;
import dev.twofold.processor.internal.shape.Shape;
import dev.twofold.processor.internal.shape.Usage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;

/** Lowers enums. A constant is its JSON name, and its fields are in a table under that name. */
final class Enums {
  private final Lowering lowering;
  private final Set<Variable> underConstruction = new HashSet<>();
  private final Map<List<Object>, Method> overridden = new HashMap<>();

  Enums(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Returns whether a method is one of the two that the compiler adds to an enum. */
  static boolean isImplicit(ExecutableElement method) {
    return Members.owner(method).isEnum()
        && (Members.is(method, "values", 0)
            || (Members.is(method, "valueOf", 1)
                && Type.of(method.getParameters().get(0).asType()).equals(Type.STRING)));
  }

  Expr constant(Type type, String name) {
    String json =
        constants(type).stream()
            .filter(it -> it.name().equals(name))
            .findFirst()
            .orElseThrow(Type.Unresolved::new)
            .jsonName();
    return new Expr.Literal(type, json);
  }

  Expr values(Type type) {
    return new Expr.NewArray(
        Type.arrayOf(type), constants(type).stream().map(it -> constant(type, it.name())).toList());
  }

  /** Calls a method of {@code java.lang.Enum}, {@code values} or {@code valueOf}. */
  Expr call(Invocation call) {
    Type type = call.receiver() == null ? Members.owner(call.member()) : call.self().type();
    return switch (call.name()) {
      case "values" -> values(type);
      case "valueOf" ->
          Expr.Intrinsic.of(
              type,
              "$enumValue({0}, {1}, {2}, {3})",
              Exprs.nonNull(call.arguments().get(0)),
              names(type),
              jsonNames(type),
              Expr.Literal.of(type.declaration().getQualifiedName().toString()));
      case "name", "toString" -> name(call.self());
      case "ordinal" -> ordinal(call.self());
      case "compareTo" ->
          new Expr.Binary(
              Operator.SUBTRACT,
              ordinal(call.self()),
              ordinal(lowering.conversions.convert(call.arguments().get(0), type)));
      default -> throw new Refusal(Message.UNSUPPORTED_CALL, Members.describe(call.member()));
    };
  }

  Expr name(Expr value) {
    Type type = value.type();
    return constants(type).stream().allMatch(it -> it.name().equals(it.jsonName()))
        ? Exprs.retype(Type.STRING, Exprs.nonNull(value))
        : Expr.Intrinsic.of(Type.STRING, "{0}[{1}]", names(type), ordinal(value));
  }

  /** Calls a method that the bodies of constants may override. */
  Expr callOverridable(Invocation call) {
    Type type = call.self().type();
    Map<String, ExecutableElement> overrides = overrides(type, call.member());
    if (overrides.isEmpty()) {
      return callCommon(call);
    }
    List<Expr> arguments = new ArrayList<>(call.convertedArguments(lowering.conversions));
    arguments.add(0, Exprs.nonNull(call.self()));
    List<Object> key = List.of(type, call.member(), call.bindings());
    Method method = overridden.get(key);
    if (method == null) {
      List<Variable> parameters =
          arguments.stream().map(it -> new Variable("argument", it.type())).toList();
      method = new Method(call.name() + "Of" + type.simpleName(), parameters, call.resultType());
      overridden.put(key, method);
      method.define(branches(call, Exprs.read(parameters), overrides));
    }
    return new Expr.Invoke(method, arguments);
  }

  /** Returns the object that holds a constant's fields. */
  Expr fieldsOf(Expr value) {
    Type type = value.type();
    if (isUnderConstruction(value)) {
      return value;
    }
    Expr table =
        lowering.statics.define(
            List.of(type, "fields"),
            type.simpleName() + "Fields",
            Type.arrayOf(type),
            () -> fieldTable(type));
    return new Expr.ArrayRead(Type.OPAQUE, table, ordinal(value));
  }

  void whileConstructing(Variable self, Runnable work) {
    underConstruction.add(self);
    work.run();
  }

  boolean isUnderConstruction(Expr value) {
    return value instanceof Expr.Local local && underConstruction.contains(local.variable());
  }

  private Expr callCommon(Invocation call) {
    return Members.owner(call.member()).isUser() ? lowering.methods.callExactly(call) : call(call);
  }

  private Stmt branches(
      Invocation call, List<Expr> parameters, Map<String, ExecutableElement> overrides) {
    Expr self = parameters.get(0);
    List<Expr> arguments = parameters.subList(1, parameters.size());
    List<Stmt> statements = new ArrayList<>();
    overrides.forEach((name, method) -> {
      Expr result =
          lowering.methods.callExactly(new Invocation(self, method, arguments, call.bindings()));
      statements.add(
          new Stmt.If(
              Exprs.same(self, constant(self.type(), name)),
              new Stmt.Return(lowering.conversions.convert(result, call.resultType())),
              null));
    });
    if (!Members.isAbstract(call.member())) {
      statements.add(
          new Stmt.Return(
              callCommon(new Invocation(self, call.member(), arguments, call.bindings()))));
    }
    return new Stmt.Block(statements);
  }

  private Map<String, ExecutableElement> overrides(Type type, ExecutableElement member) {
    Map<String, ExecutableElement> overrides = new LinkedHashMap<>();
    for (VariableElement constant : declarations(type)) {
      TreePath path = lowering.source(constant);
      if (path != null && creation(path).getClassBody() != null) {
        Element own = lowering.trees.getElement(new TreePath(path, creation(path).getClassBody()));
        ExecutableElement method = lowering.calls.override(Type.of(own.asType()), member);
        if (Members.declaring(method).equals(own)) {
          overrides.put(Members.name(constant), method);
        }
      }
    }
    return overrides;
  }

  private Expr fieldTable(Type type) {
    List<Expr> rows = new ArrayList<>();
    for (VariableElement constant : declarations(type)) {
      TreePath path = lowering.source(constant);
      if (path == null) {
        throw new Refusal(Message.NO_BODY, "The data of " + Members.describe(constant));
      }
      Body body = new Body(lowering, path, Map.of(), null, Type.VOID);
      NewClassTree tree = creation(path);
      rows.add(
          body.at(
              tree,
              () ->
                  lowering.constructors.create(
                      lowering.calls.resolveCreation(
                          type,
                          constructor(body, tree),
                          new Invocations(body).arguments(tree.getArguments())))));
    }
    return new Expr.NewArray(Type.arrayOf(Type.OPAQUE), rows);
  }

  /** A constant with a body has a constructor of its own, which only calls the enum's. */
  private static ExecutableElement constructor(Body body, NewClassTree tree) {
    List<Element> called = new ArrayList<>();
    if (tree.getClassBody() != null) {
      Scans.forEach(
          tree.getClassBody(),
          part -> {
            if (part instanceof MethodInvocationTree call
                && call.getMethodSelect().toString().equals("super")) {
              called.add(body.element(call.getMethodSelect(), ExecutableElement.class));
            }
          });
    }
    return called.isEmpty()
        ? body.element(tree, ExecutableElement.class)
        : (ExecutableElement) called.get(0);
  }

  private static NewClassTree creation(TreePath constant) {
    return (NewClassTree) ((VariableTree) constant.getLeaf()).getInitializer();
  }

  private Expr ordinal(Expr value) {
    return Expr.Intrinsic.of(
        Type.INT, "{0}.indexOf({1})", jsonNames(value.type()), Exprs.nonNull(value));
  }

  private Expr jsonNames(Type type) {
    return lowering.statics.define(
        List.of(type, "values"), type.simpleName() + "Values", Type.OPAQUE, () -> values(type));
  }

  private Expr names(Type type) {
    List<Expr> names =
        constants(type).stream().<Expr>map(it -> Expr.Literal.of(it.name())).toList();
    return constants(type).stream().allMatch(it -> it.name().equals(it.jsonName()))
        ? jsonNames(type)
        : lowering.statics.define(
            List.of(type, "names"),
            type.simpleName() + "Names",
            Type.OPAQUE,
            () -> new Expr.NewArray(Type.OPAQUE, names));
  }

  private List<Shape.Constant> constants(Type type) {
    try {
      return ((Shape.EnumShape) lowering.shape(type, Usage.OUTPUT)).constants();
    } catch (Refusal hasNoJson) {
      return declarations(type).stream()
          .map(Members::name)
          .map(it -> new Shape.Constant(it, it, List.of()))
          .toList();
    }
  }

  private static List<VariableElement> declarations(Type type) {
    return ElementFilter.fieldsIn(type.declaration().getEnclosedElements()).stream()
        .filter(field -> field.getKind() == ElementKind.ENUM_CONSTANT)
        .toList();
  }
}
