package dev.twofold.processor.internal.script.backend;

import static java.util.stream.Collectors.joining;

import dev.twofold.processor.internal.script.analysis.Findings;
import dev.twofold.processor.internal.script.analysis.Need;
import dev.twofold.processor.internal.script.js.Js;
import dev.twofold.processor.internal.script.js.Lines;
import dev.twofold.processor.internal.script.js.Precedence;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Stmt;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes statements. The engine mishandles labels on anything but {@code for} and blocks, and jumps
 * through {@code finally}, so neither is ever written.
 */
final class StatementWriter {
  private final Frame frame;
  private final Exits exits;
  private final @Nullable Leaving leaving;

  /** Writes a {@code return} of a method that stands in place of its call. */
  interface Leaving {
    String write(Frame frame, @Nullable Expr value);
  }

  StatementWriter(Frame frame) {
    this(frame, new Exits(), null);
  }

  StatementWriter(Frame frame, Leaving leaving) {
    this(frame, new Exits(), leaving);
  }

  private StatementWriter(Frame frame, Exits exits, @Nullable Leaving leaving) {
    this.frame = frame;
    this.exits = exits;
    this.leaving = leaving;
  }

  /** Writes a statement, or a block's contents, in this frame. */
  Lines block(Stmt statement) {
    return block(statement.flattened());
  }

  private Lines block(List<Stmt> statements) {
    Lines lines = new Lines();
    for (int i = 0; i < statements.size(); i++) {
      Stmt statement = statements.get(i);
      lines.add(frame.statement(frame.at(statement, () -> write(statement))));
      if (statement instanceof Stmt.If guard
          && guard.otherwise() == null
          && guard.then().endsInJump()) {
        List<Stmt> rest = statements.subList(i + 1, statements.size());
        return lines.add(
            frame.nulls.given(guard.test(), false, new Stmt.Block(rest), () -> block(rest)));
      }
    }
    return lines;
  }

  private StatementWriter inner() {
    return new StatementWriter(frame.inner(), exits, leaving);
  }

  private String braced(Stmt statement) {
    return inner().block(statement).block();
  }

  private String write(Stmt statement) {
    return switch (statement) {
      case Stmt.Block it -> it.statements().isEmpty() ? "" : braced(it);
      case Stmt.Declare it ->
          (it.value() == null ? "let" : frame.keyword(it.variable())) + " " + declarator(it) + ";";
      case Stmt.Evaluate it -> effect(it.expression()).atStart() + ";";
      case Stmt.If it -> condition(it);
      case Stmt.Loop it -> loop(it);
      case Stmt.ForEach it -> forEach(it);
      case Stmt.Labelled it -> {
        Exits.Target target = exits.enter(it.label(), Exits.Kind.BLOCK);
        String body = braced(it.body());
        yield exits.leave(target) + body;
      }
      case Stmt.Switch it -> choice(it);
      case Stmt.Break it -> exits.jump("break", it.target());
      case Stmt.Continue it -> exits.jump("continue", it.target());
      case Stmt.Return it when leaving != null -> leaving.write(frame, it.value());
      case Stmt.Return it -> {
        Expr value = it.value();
        yield exits.returning(value == null ? null : frame.js(value).text());
      }
      case Stmt.Throw it -> "throw " + frame.js(it.exception()).text() + ";";
      case Stmt.Try it -> attempt(it);
    };
  }

  private Js effect(Expr expr) {
    return expr instanceof Expr.Call call
        ? frame.at(call, () -> new CallWriter(frame).effect(call))
        : frame.js(expr);
  }

  private String declarator(Stmt.Declare declare) {
    Expr value = declare.value();
    String name = frame.declare(declare.variable());
    return value == null ? name : name + " = " + frame.js(value).text();
  }

  private String condition(Stmt.If statement) {
    Expr test = statement.test();
    Stmt then = statement.then();
    String code =
        "if ("
            + frame.js(test).text()
            + ") "
            + frame.nulls.given(test, true, then, () -> braced(then));
    Stmt otherwise = statement.otherwise();
    return otherwise == null
        ? code
        : code + " else " + frame.nulls.given(test, false, otherwise, () -> alternative(otherwise));
  }

  private String alternative(Stmt otherwise) {
    return otherwise instanceof Stmt.If next
        ? frame.at(next, () -> condition(next))
        : braced(otherwise);
  }

  private String loop(Stmt.Loop loop) {
    // The loop's own variables are named in this frame, where the temporaries of its head go.
    boolean declares = loop.start().stream().anyMatch(Stmt.Declare.class::isInstance);
    String start =
        loop.start().stream()
            .map(it ->
                it instanceof Stmt.Declare declare
                    ? declarator(declare)
                    : write(it).replaceFirst(";$", ""))
            .collect(joining(", ", declares ? "let " : "", ""));
    Js test = frame.js(loop.test());
    String step = Js.list(frame.js(loop.step()));
    Exits.Target target = exits.enter(loop.label(), Exits.Kind.LOOP);
    String body = braced(loop.body());
    String label = exits.leave(target);
    for (Stmt statement : loop.start()) {
      if (statement instanceof Stmt.Declare declare) {
        frame.release(declare.variable());
      }
    }
    if (!loop.testsFirst()) {
      String first = frame.freshName("isFirst");
      return label.isEmpty()
          ? "do " + body + " while (" + test.text() + ");"
          : label
              + "for (let "
              + first
              + " = true; "
              + first
              + " || "
              + test.at(Precedence.AND)
              + "; "
              + first
              + " = false) "
              + body;
    }
    return label.isEmpty() && start.isEmpty() && step.isEmpty()
        ? "while (" + test.text() + ") " + body
        : label + "for (" + start + "; " + test.text() + "; " + step + ") " + body;
  }

  private String forEach(Stmt.ForEach loop) {
    Js source =
        frame.js(
            frame.script.findings.holds(loop, Need.GUARD)
                ? loop.source()
                : EntryLoops.sourceOf(loop));
    StatementWriter inside = inner();
    String variable = frame.keyword(loop.variable()) + " " + inside.frame.declare(loop.variable());
    Exits.Target target = exits.enter(loop.label(), Exits.Kind.LOOP);
    Findings findings = frame.script.findings;
    if (!findings.holds(loop, Need.GUARD)) {
      String body = inside.block(loop.body()).block();
      return exits.leave(target) + "for (" + variable + " of " + source.text() + ") " + body;
    }
    String iterator = inside.frame.freshName("iterator");
    String body =
        new Lines()
            .add(variable + " = $next(" + iterator + ");")
            .add(inside.block(loop.body()))
            .block();
    String start =
        "const "
            + iterator
            + " = $iterator("
            + source.text()
            + ", "
            + findings.holds(loop, Need.LIST)
            + ")";
    return exits.leave(target) + "for (" + start + "; $hasNext(" + iterator + "); ) " + body;
  }

  private String choice(Stmt.Switch statement) {
    String selector = frame.js(statement.selector()).text();
    Exits.Target target = exits.enter(statement.label(), Exits.Kind.SWITCH);
    Lines cases = new Lines();
    for (Stmt.Case branch : statement.cases()) {
      List<String> heads = new ArrayList<>();
      branch.values().forEach(value -> heads.add("case " + frame.js(value).text() + ":"));
      if (branch.isDefault()) {
        heads.add("default:");
      }
      List<Stmt> body = new ArrayList<>(branch.body());
      if (!body.isEmpty() && body.get(0) instanceof Stmt.Block block) {
        body.remove(0);
        body.addAll(0, block.statements());
      }
      cases.add(
          String.join("\n", heads) + (body.isEmpty() ? "" : " " + inner().block(body).block()));
    }
    String label = exits.leave(target);
    String code = "switch (" + selector + ") " + cases.block();
    return label.isEmpty() ? code : label + new Lines().add(code).block();
  }

  private String attempt(Stmt.Try statement) {
    frame.script.features.add(Arguments.CATCHES);
    Stmt cleanup = statement.cleanup();
    if (cleanup == null) {
      return catching(statement);
    }
    Exits.Cleanup pending =
        exits.enterCleanup(frame.temporary("exit").text(), frame.temporary("outcome").text());
    String guarded =
        statement.catches().isEmpty()
            ? braced(statement.body())
            : new Lines().add(catching(statement)).block();
    return exits.leaveCleanup(pending, guarded, () -> braced(cleanup));
  }

  private String catching(Stmt.Try statement) {
    String guarded = braced(statement.body());
    Frame handler = frame.inner();
    String thrown = handler.freshName("thrown");
    Js error = Js.variable(handler.freshName("error"));
    Lines lines = new Lines().add("const " + error.text() + " = $caught(" + thrown + ");");
    StringBuilder chain = new StringBuilder();
    for (Stmt.Catch clause : statement.catches()) {
      StatementWriter inside = new StatementWriter(handler.inner(), exits, leaving);
      String declaration =
          frame.keyword(clause.variable())
              + " "
              + inside.frame.declare(clause.variable())
              + " = "
              + error.text()
              + ";";
      chain
          .append("if (")
          .append(new ClassTests(handler).isException(error, clause.types()).text())
          .append(") ");
      chain
          .append(new Lines().add(declaration).add(inside.block(clause.body())).block())
          .append(" else ");
    }
    lines.add(chain + new Lines().add("throw " + error.text() + ";").block());
    return "try " + guarded + " catch (" + thrown + ") " + lines.block();
  }
}
