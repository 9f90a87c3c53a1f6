package dev.twofold.processor.internal.script.frontend;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Position;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.script.tree.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The method, lambda or initialiser that is being lowered, and the names that it can see. */
final class Body {
  final Lowering lowering;
  private final TreePath root;
  private final Map<Element, Type> bindings;
  private final @Nullable Variable self;
  private final Type returnType;
  private final Map<Element, Variable> variables;
  private final Set<Element> reassigned;
  private final Jumps jumps = new Jumps();

  Body(
      Lowering lowering,
      TreePath root,
      Map<Element, Type> bindings,
      @Nullable Variable self,
      Type returnType) {
    this.lowering = lowering;
    this.root = root;
    this.bindings = bindings;
    this.self = self;
    this.returnType = returnType;
    this.variables = new HashMap<>();
    this.reassigned = new HashSet<>();
    Scans.forEach(
        root.getLeaf(),
        tree -> {
          if (tree instanceof AssignmentTree assignment
              && assignment.getVariable() instanceof IdentifierTree name) {
            reassigned.add(lowering.trees.getElement(new TreePath(root, name)));
          }
        });
  }

  private Body(Body outer, Type returnType) {
    this.lowering = outer.lowering;
    this.root = outer.root;
    this.bindings = outer.bindings;
    this.self = outer.self;
    this.returnType = returnType;
    this.variables = outer.variables;
    this.reassigned = outer.reassigned;
  }

  /** Returns the body of a lambda or a switch expression in this one. */
  Body nested(Type returnType) {
    return new Body(this, returnType);
  }

  Jumps jumps() {
    return jumps;
  }

  Type returnType() {
    return returnType;
  }

  @Nullable Variable self() {
    return self;
  }

  Expr expression(ExpressionTree tree) {
    return at(tree, () -> new Expressions(this).lower(tree));
  }

  /** Lowers an expression that is assigned, passed or returned as a type. */
  Expr expression(ExpressionTree tree, Type target) {
    Expr value = expression(tree);
    return at(tree, () -> lowering.conversions.convert(value, target));
  }

  Stmt statement(StatementTree tree) {
    Supplier<Stmt> lower =
        () -> {
          Stmt renamed = renaming(tree);
          return renamed != null ? renamed : new Statements(this).lower(tree);
        };
    return lowering.at(position(tree), lower, Stmt.Block::of);
  }

  /**
   * Lowers {@code items = List.copyOf(items)} to a new variable where every later use sees the new
   * value, so that analysis does not take the two collections for one.
   */
  private @Nullable Stmt renaming(StatementTree tree) {
    if (tree instanceof ExpressionStatementTree statement
        && statement.getExpression() instanceof AssignmentTree assignment
        && assignment.getVariable() instanceof IdentifierTree name
        && findElement(name) instanceof VariableElement element
        && variables.containsKey(element)
        && type(element.asType()).isContainer()
        && isBesideDeclaration(tree, element)) {
      Variable next = new Variable(name.getName().toString(), type(element.asType()));
      Expr value = expression(assignment.getExpression(), next.type());
      return new Stmt.Declare(bind(element, next), value);
    }
    return null;
  }

  private boolean isBesideDeclaration(StatementTree statement, Element variable) {
    Predicate<List<? extends Tree>> declares =
        trees ->
            trees.stream()
                .anyMatch(it -> it instanceof VariableTree && variable.equals(findElement(it)));
    return Scans.any(
        root.getLeaf(),
        tree ->
            tree instanceof MethodTree method
                ? method.getBody() != null
                    && method.getBody().getStatements().contains(statement)
                    && declares.test(method.getParameters())
                : tree instanceof BlockTree block
                    && block.getStatements().contains(statement)
                    && declares.test(block.getStatements()));
  }

  List<Stmt> statements(List<? extends StatementTree> trees) {
    return trees.stream().map(this::statement).toList();
  }

  Expr at(Tree tree, Supplier<Expr> work) {
    return lowering.at(position(tree), () -> lowering.within(this, work), () -> standIn(tree));
  }

  private Expr standIn(Tree tree) {
    try {
      return Expr.Intrinsic.of(type(tree), "null");
    } catch (Type.Unresolved e) {
      return Expr.Intrinsic.of(Type.OPAQUE, "null");
    }
  }

  Position position(Tree tree) {
    return Lowering.position(lowering.trees, new TreePath(root, tree));
  }

  TypeMirror mirror(Tree tree) {
    TypeMirror mirror = lowering.trees.getTypeMirror(new TreePath(root, tree));
    if (mirror == null) {
      throw new Type.Unresolved();
    }
    return mirror;
  }

  Type type(Tree tree) {
    return type(mirror(tree));
  }

  Type type(TypeMirror mirror) {
    return Type.of(mirror, bindings);
  }

  @Nullable Element findElement(Tree tree) {
    return lowering.trees.getElement(new TreePath(root, tree));
  }

  <T extends Element> T element(Tree tree, Class<T> kind) {
    Element element = findElement(tree);
    if (!kind.isInstance(element)) {
      throw new Type.Unresolved();
    }
    return kind.cast(element);
  }

  Variable declare(VariableTree tree) {
    return declare(tree, null);
  }

  /** Declares a variable, which knows more than its type says if nothing else is assigned to it. */
  Variable declare(VariableTree tree, @Nullable Expr value) {
    Element element = element(tree, VariableElement.class);
    String name = tree.getName().isEmpty() ? "unused" : tree.getName().toString();
    Type type = type(element.asType());
    boolean keepsValue = value != null && !reassigned.contains(element);
    if (value != null && keepsValue) {
      type = Inference.refine(element.asType(), type, value.type());
    }
    boolean neverNull = value != null && keepsValue && Exprs.isNeverNull(value);
    return bind(element, neverNull ? Variable.neverNull(name, type) : new Variable(name, type));
  }

  boolean isReassigned(Element variable) {
    return reassigned.contains(variable);
  }

  Variable bind(Element element, Variable variable) {
    variables.put(element, variable);
    return variable;
  }

  Expr read(Element local) {
    Variable variable = variables.get(local);
    return variable != null ? variable.read() : captured(local::equals);
  }

  /** Returns {@code this}, or the outer object, for a member that is named without a receiver. */
  Expr selfAs(Element owner) {
    String name = Type.of(owner.asType()).name();
    return self != null && self.type().is(name)
        ? self.read()
        : captured(it -> it instanceof TypeElement && Type.of(it.asType()).is(name));
  }

  private Expr captured(Predicate<Element> isWanted) {
    Expr value = self == null ? null : lowering.captures.read(self.read(), isWanted);
    if (value == null) {
      throw Refusal.syntax(
          "this use of an outer object or variable",
          "Make the class static, and pass it what it needs.");
    }
    return value;
  }
}
