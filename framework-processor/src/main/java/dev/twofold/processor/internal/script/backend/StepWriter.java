package dev.twofold.processor.internal.script.backend;

import dev.twofold.processor.internal.script.js.Js;
import dev.twofold.processor.internal.script.js.Lines;
import dev.twofold.processor.internal.script.tree.EntryPoints;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Method;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Variable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decodes an event and runs one of the user's handlers on it. Every event pays for this code, so a
 * handler with no other caller is written in place, and its event is often no more than variables.
 */
final class StepWriter {
  private final Frame frame;
  private final Script script;
  private final EntryPoints.Step step;
  private final Lines lines = new Lines();

  StepWriter(Frame frame, EntryPoints.Step step) {
    this.frame = frame;
    this.script = frame.script;
    this.step = step;
    // Decoding has no line of its own, so a fault there names the method that takes the event.
    lines.add(script.locate(step.call()));
  }

  /** Writes a step after which its callback goes on. */
  Lines call() {
    return lines.add(frame.locatedStatement(keep(frame, step.call())));
  }

  /**
   * Writes the last step of a callback.
   *
   * @param ending writes the statements that leave the callback; none if its end does that
   */
  Lines finish(Function<Frame, Lines> ending) {
    if (!(Exprs.bare(step.call()) instanceof Expr.Invoke call && canInline(call.method()))) {
      return call().add(ending.apply(frame));
    }
    Method handler = call.method();
    frame.noteAssignments(handler.body());
    for (int i = 0; i < call.arguments().size(); i++) {
      pass(call.arguments().get(i), handler.parameters().get(i), handler.body());
    }
    lines.add(
        new StatementWriter(frame, (inner, value) -> leave(inner, value, ending))
            .block(handler.body()));
    boolean hasLeft = step.returnsState() || handler.body().endsInJump();
    return hasLeft ? lines : lines.add(ending.apply(frame));
  }

  /** Inside a {@code try}, saving the state would come before the handler's clean-up. */
  private boolean canInline(Method handler) {
    return script.calls.isCalledOnce(handler)
        && !handler.body().contains(Stmt.Try.class::isInstance);
  }

  private String leave(Frame inner, @Nullable Expr value, Function<Frame, Lines> ending) {
    Lines result = new Lines();
    if (value != null) {
      result.add(inner.statement(keep(inner, step.returnsState() ? Exprs.nonNull(value) : value)));
    }
    Lines rest = ending.apply(inner);
    return (rest.isEmpty() ? result.add("return;") : result.add(rest)).toString();
  }

  private String keep(Frame inner, Expr result) {
    Js value = inner.js(result);
    return (step.returnsState() ? "state = " + value.text() : value.atStart()) + ";";
  }

  private void pass(Expr argument, Variable parameter, Stmt body) {
    if (argument instanceof Expr.Local && !frame.isAssigned(parameter)) {
      frame.bind(parameter, frame.js(argument));
      return;
    }
    Expr value = parse(argument);
    if (value instanceof Expr.NewObject object && onlyReadsFields(body, parameter, object)) {
      for (Expr.FieldValue field : object.fields()) {
        Js decoded = frame.js(field.value());
        define("const " + frame.declare(parameter, field.field()), decoded);
      }
    } else {
      Js decoded = frame.js(value);
      define(frame.keyword(parameter) + " " + frame.declare(parameter), decoded);
    }
  }

  /** Parses the body, if that is what the argument starts with, and returns what is left to do. */
  private Expr parse(Expr argument) {
    if (!(argument instanceof Expr.Invoke reader
        && BodyReads.isDecoding(reader)
        && !BodyReads.isShared(script)
        && Inliner.returnedBy(reader.method()).orElse(null) instanceof Expr.NewObject object)) {
      return argument;
    }
    Js json = frame.js(reader.arguments().getFirst());
    if (object.fields().isEmpty()) {
      lines.add(frame.locatedStatement(json.text() + ";"));
    } else {
      define("const " + frame.declare(reader.method().parameters().getFirst()), json);
    }
    return object;
  }

  private void define(String declaration, Js value) {
    lines.add(frame.locatedStatement(declaration + " = " + value.text() + ";"));
  }

  private static boolean onlyReadsFields(Node node, Variable variable, Expr.NewObject object) {
    if (node instanceof Expr.FieldRead read && Exprs.bare(read.target()).equals(variable.read())) {
      return object.fields().stream().anyMatch(it -> it.field().equals(read.field()));
    }
    boolean assignsField =
        node instanceof Expr.Assign assign
            && assign.target() instanceof Expr.FieldRead field
            && Exprs.bare(field.target()).equals(variable.read());
    return !assignsField
        && !node.equals(variable.read())
        && node.children().stream().allMatch(it -> onlyReadsFields(it, variable, object));
  }
}
