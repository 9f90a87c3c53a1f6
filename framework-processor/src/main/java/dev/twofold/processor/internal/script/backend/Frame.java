package dev.twofold.processor.internal.script.backend;

import dev.twofold.processor.internal.script.js.Js;
import dev.twofold.processor.internal.script.js.JsTemplate;
import dev.twofold.processor.internal.script.js.Lines;
import dev.twofold.processor.internal.script.js.Scope;
import dev.twofold.processor.internal.script.library.Shortcuts;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Field;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Position;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The block that is being written: its names, and what its next statement needs before it. */
final class Frame {
  final Script script;
  final NullFacts nulls;
  private final Scope scope;
  private final Map<Object, Js> variables;
  private final Set<Variable> assigned;
  private final List<String> undeclared = new ArrayList<>();

  private @Nullable Position here;
  private @Nullable Position limitAt;
  private boolean isForKey;

  /** A field that has a variable of its own, since its object is never made. */
  private record Part(Expr owner, Field field) {}

  /** Starts a function, or the code of an entry point. */
  Frame(Script script, List<? extends Node> code) {
    this.script = script;
    this.scope = new Scope(script.globals);

    this.variables = new HashMap<>();
    this.assigned = new HashSet<>();
    this.nulls = new NullFacts(this::neverChanges);
    code.forEach(this::noteAssignments);
  }

  private Frame(Frame outer) {
    this.script = outer.script;
    this.scope = new Scope(outer.scope);

    this.variables = outer.variables;
    this.assigned = outer.assigned;
    this.nulls = outer.nulls;
    this.here = outer.here;
    this.isForKey = outer.isForKey;
  }

  /** Starts the callback that gives an event's key. */
  static Frame forKey(Script script) {
    Frame frame = new Frame(script, List.of());
    frame.isForKey = true;
    return frame;
  }

  boolean isForKey() {
    return isForKey;
  }

  Frame inner() {
    return new Frame(this);
  }

  void noteAssignments(Node node) {
    if (node instanceof Expr.Assign assign && assign.target() instanceof Expr.Local local) {
      assigned.add(local.variable());
    }
    node.children().forEach(this::noteAssignments);
  }

  Js js(Expr expr) {
    return at(expr, () -> new ExpressionWriter(this).write(expr));
  }

  List<Js> js(List<Expr> exprs) {
    return exprs.stream().map(this::js).toList();
  }

  <T> T at(Node node, Supplier<T> write) {
    Position outer = here;
    Position own = script.program.position(node);
    here = own == null ? outer : own;
    T result = write.get();
    here = outer;
    return result;
  }

  Js fill(String template, Js... operands) {
    return fill(template, List.of(operands));
  }

  Js fill(String template, List<Js> operands) {
    return fill(template, Set.of(), operands);
  }

  /** Fills the fastest form of a template that the script's features and a row's flags allow. */
  Js fill(String template, Set<String> flags, List<Js> operands) {
    String fastest =
        Shortcuts.get().fastest(template, it -> flags.contains(it) || script.features.contains(it));
    if (limitAt == null && Script.reachesLimit(fastest)) {
      limitAt = here;
    }
    return JsTemplate.of(fastest).fill(operands, () -> temporary("value"));
  }

  /** Writes the value of another method's statement, whose faults must name that one's line. */
  Js fromElsewhere(Stmt statement, Expr value) {
    Position outer = limitAt;
    limitAt = null;
    Js js = at(statement, () -> js(value));
    Position own = limitAt;
    boolean isElsewhere = own != null && (here == null || !own.place().equals(here.place()));
    limitAt = outer != null || isElsewhere ? outer : own;
    return own != null && isElsewhere ? Js.sequence(List.of(Script.moveTo(own), js)) : js;
  }

  /** Lets the enclosing statement say where a one-line lambda is. */
  void takeLimitOf(Frame lambda) {
    limitAt = limitAt == null ? lambda.limitAt : limitAt;
    lambda.limitAt = null;
  }

  String freshName(String wanted) {
    return scope.take(wanted);
  }

  Js temporary(String wanted) {
    String name = scope.take(wanted);
    undeclared.add(name);
    return Js.variable(name);
  }

  boolean hasTemporaries() {
    return !undeclared.isEmpty();
  }

  String declare(Variable variable) {
    return bind(variable, Js.variable(scope.take(variable.name()))).text();
  }

  String declare(Variable owner, Field field) {
    String name = scope.take(field.name());
    variables.put(new Part(owner.read(), field), Js.variable(name));
    return name;
  }

  /** Frees the name of a variable whose scope has ended. */
  void release(Variable variable) {
    scope.release(read(variable).text());
  }

  Js bind(Variable variable, Js value) {
    variables.put(variable, value);
    return value;
  }

  /** A pattern's variable has no declaration, and gets one before the statement that binds it. */
  Js read(Variable variable) {
    Js known = variables.get(variable);
    return known != null ? known : bind(variable, temporary(variable.name()));
  }

  Js read(Expr.FieldRead read) {
    Js part = part(read);
    return part != null ? part : js(read.target()).member(read.field().key());
  }

  private @Nullable Js part(Expr.FieldRead read) {
    return Exprs.bare(read.target()) instanceof Expr.Local owner
        ? variables.get(new Part(owner, read.field()))
        : null;
  }

  private boolean neverChanges(Expr value) {
    return value instanceof Expr.Local local
        ? !isAssigned(local.variable())
        : value instanceof Expr.FieldRead read && part(read) != null;
  }

  /** Writes an expression that is evaluated only after a test has had an outcome. */
  Js given(Expr test, boolean outcome, Expr expr) {
    return nulls.given(test, outcome, expr, () -> js(expr));
  }

  boolean isAssigned(Variable variable) {
    return assigned.contains(variable);
  }

  String keyword(Variable variable) {
    return isAssigned(variable) ? "let" : "const";
  }

  /** Returns the lines that must come before the statement that has just been written. */
  Lines preamble() {
    Lines lines = new Lines();
    if (limitAt != null) {
      lines.add(Script.moveTo(limitAt).text() + ";");
    }
    if (!undeclared.isEmpty()) {
      lines.add("let " + String.join(", ", undeclared) + ";");
    }
    limitAt = null;
    undeclared.clear();
    return lines;
  }

  /** Returns a statement with its preamble. */
  Lines statement(String code) {
    return preamble().add(code);
  }

  /** As {@link #statement}, where the script has already said where it is. */
  Lines locatedStatement(String code) {
    limitAt = null;
    return statement(code);
  }
}
