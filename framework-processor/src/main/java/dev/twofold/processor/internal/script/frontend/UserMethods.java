package dev.twofold.processor.internal.script.frontend;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.util.TreePath;
import dev.twofold.annotations.Context;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Method;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.script.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Lowers the user's own methods, once for each combination of types that they are called with. */
final class UserMethods {
  private final Lowering lowering;

  UserMethods(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Calls an instance method, in whichever class overrides it. */
  Expr call(Invocation call) {
    ExecutableElement member = call.member();
    Type type = call.self().type();
    boolean isFixed =
        member.getModifiers().contains(Modifier.PRIVATE)
            || member.getModifiers().contains(Modifier.FINAL);
    if (isFixed || (type.isException() && !Members.owner(member).isUser())) {
      return callExactly(call);
    } else if (!lowering.isPolymorphic(type)) {
      return callIn(call, call.self(), call.arguments());
    }
    return lowering.dispatch.on(
        call.self(),
        call.name(),
        call.resultType(),
        call.convertedArguments(lowering.conversions),
        (exact, arguments) -> {
          if (!exact.type().equals(Type.FUNCTION)) {
            return callIn(call, exact, arguments);
          }
          return Members.isAbstract(member)
              ? new Expr.Apply(call.resultType(), exact, arguments)
              : callExactly(
                  new Invocation(Exprs.retype(type, exact), member, arguments, call.bindings()));
        });
  }

  /** Calls the version of a method that the receiver's class has. */
  Expr callIn(Invocation call, Expr receiver, List<Expr> arguments) {
    ExecutableElement member = lowering.calls.override(receiver.type(), call.member());
    Invocation exact =
        lowering.calls.resolve(receiver, member, arguments, List.of(), call.resultType());
    if (member.equals(call.member())) {
      Map<Element, Type> bindings = new HashMap<>(call.bindings());
      exact.bindings().forEach(bindings::putIfAbsent);
      exact = new Invocation(receiver, member, arguments, bindings);
    }
    if (!receiver.type().isEnum()) {
      return callExactly(exact);
    }
    return Members.owner(member).name().equals("java.lang.Enum")
        ? lowering.enums.call(exact)
        : lowering.enums.callOverridable(exact);
  }

  /** Calls just this method: a static one, one of {@code super}, or one that is already chosen. */
  Expr callExactly(Invocation call) {
    ExecutableElement member = call.member();
    if (!Members.owner(member).isUser()) {
      return callInherited(call);
    }
    List<Expr> arguments = call.convertedArguments(lowering.conversions);
    TreePath path = source(member);
    VariableElement field = path == null ? accessedField(member) : returnedField(path);
    if (field != null && call.receiver() != null) {
      return arguments.isEmpty()
          ? lowering.conversions.convert(
              lowering.fields.read(call.self(), field), call.resultType())
          : new Expr.Assign(lowering.fields.target(call.self(), field), arguments.get(0));
    } else if (path == null && (call.receiver() != null || ClassFiles.isFactory(member))) {
      return lowering.classFiles.call(call, arguments);
    } else if (path == null) {
      throw new Refusal(Message.NO_BODY, Members.describe(member));
    }
    List<Expr> all = new ArrayList<>(arguments);
    if (call.receiver() != null) {
      all.add(0, Exprs.nonNull(call.self()));
    }
    return new Expr.Invoke(method(call, path), all);
  }

  /** Returns the source of a method that has a body. */
  @Nullable TreePath source(ExecutableElement member) {
    TreePath path = lowering.source(member);
    return path != null && path.getLeaf() instanceof MethodTree tree && tree.getBody() != null
        ? path
        : null;
  }

  /** Returns the field that a method only assigns its parameter to, if that is all it does. */
  @Nullable VariableElement assignedField(ExecutableElement setter) {
    TreePath path = source(setter);
    if (path == null) {
      return accessedField(setter);
    }
    return onlyStatement(path) instanceof ExpressionStatementTree statement
            && statement.getExpression() instanceof AssignmentTree assignment
            && setter
                .getParameters()
                .get(0)
                .equals(lowering.trees.getElement(new TreePath(path, assignment.getExpression())))
        ? ownField(path, assignment.getVariable())
        : null;
  }

  private Expr callInherited(Invocation call) {
    Type owner = call.self().type().as(Members.owner(call.member()).name());
    if (owner != null && owner.isException()) {
      return lowering.library.call(call);
    } else if (owner != null
        && Descriptor.isFunctional(owner)
        && !Members.isAbstract(call.member())) {
      return lowering.calls.call(
          lowering.conversions.convert(call.self(), owner),
          call.member(),
          call.arguments(),
          call.resultType());
    } else if (Members.isEquals(call.member())) {
      return Exprs.same(call.self(), call.arguments().get(0));
    }
    throw new Refusal(Message.UNSUPPORTED_CALL, Members.describe(call.member()));
  }

  private Method method(Invocation call, TreePath path) {
    ExecutableElement member = call.member();
    List<Type> types =
        IntStream.range(0, call.arguments().size()).mapToObj(call::parameterType).toList();
    Type selfType = call.receiver() == null ? Type.VOID : call.self().type();
    List<Object> key = List.of(member, selfType, types, call.bindings());
    Method known = lowering.instances.find(key, call);
    if (known != null) {
      return known;
    }
    Variable self = call.receiver() == null ? null : Variable.neverNull("self", selfType);
    Body body = new Body(lowering, path, call.bindings(), self, call.resultType());
    List<Variable> parameters = new ArrayList<>(parameters(body, member, types));
    if (self != null) {
      parameters.add(0, self);
    }
    Method method = new Method(name(member, types), parameters, call.resultType());
    lowering.instances.add(key, call, method);
    method.define(body.statement(((MethodTree) path.getLeaf()).getBody()));
    return method;
  }

  static List<Variable> parameters(Body body, ExecutableElement member, List<Type> types) {
    List<Variable> parameters = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      VariableElement declared = member.getParameters().get(i);
      Type type = body.isReassigned(declared) ? body.type(declared.asType()) : types.get(i);
      String name = Members.name(declared);
      boolean isContext = type.name().equals(Context.class.getName());
      parameters.add(
          body.bind(
              declared, isContext ? Variable.neverNull(name, type) : new Variable(name, type)));
    }
    return parameters;
  }

  /** Overloads are told apart by their first parameter, so that {@code on} reads {@code onPaid}. */
  private static String name(ExecutableElement member, List<Type> types) {
    String name = Members.name(member);
    long namesakes =
        ElementFilter.methodsIn(Members.declaring(member).getEnclosedElements()).stream()
            .filter(it -> Members.name(it).equals(name))
            .count();
    boolean isVague = namesakes > 1 || name.equals("on");
    return isVague && !types.isEmpty() ? name + Names.capitalised(types.get(0)) : name;
  }

  /** A class file shows no bodies, so an accessor is known by its name and type. */
  private @Nullable VariableElement accessedField(ExecutableElement method) {
    if (lowering.classFiles.has(method)) {
      return lowering.classFiles.accessedField(method);
    }
    boolean isSetter =
        method.getParameters().size() == 1 && method.getReturnType().getKind() == TypeKind.VOID;
    if (!isSetter && !method.getParameters().isEmpty()) {
      return null;
    }
    TypeMirror type = isSetter ? method.getParameters().get(0).asType() : method.getReturnType();
    String name = Members.name(method).toLowerCase(Locale.ROOT);
    return Members.fields(Members.owner(method)).stream()
        .filter(field -> Type.of(field.asType()).equals(Type.of(type)))
        .filter(field -> {
          String own = Members.name(field).toLowerCase(Locale.ROOT);
          return isSetter
              ? name.equals("set" + own) || name.equals(own.replaceFirst("^is", "set"))
              : List.of(own, "get" + own, "is" + own).contains(name);
        })
        .findFirst()
        .orElse(null);
  }

  private @Nullable VariableElement returnedField(TreePath path) {
    return ((MethodTree) path.getLeaf()).getParameters().isEmpty()
            && onlyStatement(path) instanceof ReturnTree result
            && result.getExpression() != null
        ? ownField(path, result.getExpression())
        : null;
  }

  private static @Nullable StatementTree onlyStatement(TreePath method) {
    List<? extends StatementTree> statements =
        ((MethodTree) method.getLeaf()).getBody().getStatements();
    return statements.size() == 1 ? statements.get(0) : null;
  }

  private @Nullable VariableElement ownField(TreePath method, ExpressionTree tree) {
    boolean isOwn =
        tree instanceof IdentifierTree
            || (tree instanceof MemberSelectTree select
                && select.getExpression().toString().equals("this"));
    return isOwn
            && lowering.trees.getElement(new TreePath(method, tree))
                instanceof VariableElement field
            && Members.fields(Members.owner(lowering.trees.getElement(method))).contains(field)
        ? field
        : null;
  }
}
