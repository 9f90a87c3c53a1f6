package dev.twofold.processor.internal.script.backend;

import static java.util.stream.Collectors.joining;

import dev.twofold.processor.internal.script.js.Js;
import dev.twofold.processor.internal.script.js.Lines;
import dev.twofold.processor.internal.script.js.Precedence;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Operator;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes expressions. */
final class ExpressionWriter {
  private static final int WIDEST_LITERAL = 80;
  private static final Pattern HELPER = Pattern.compile("\\$\\w+");
  private static final Pattern MEMBER = Pattern.compile("\\{0}\\.(?!length$)([\\w$]+)");

  private final Frame frame;
  private final Script script;

  ExpressionWriter(Frame frame) {
    this.frame = frame;
    this.script = frame.script;
  }

  Js write(Expr expr) {
    return switch (expr) {
      case Expr.Literal it -> new Arithmetic(frame).literal(it);
      case Expr.Local it -> frame.read(it.variable());
      case Expr.Global it -> Js.variable(script.name(it.constant()));
      case Expr.FieldRead it -> frame.read(it);
      case Expr.ArrayRead it ->
          frame.fill("$element({0}, {1})", frame.js(it.array()), frame.js(it.index()));
      case Expr.Assign it -> assign(it);
      case Expr.Let it -> let(it);
      case Expr.Sequence it -> Js.sequence(frame.js(List.of(it.first(), it.second())));
      case Expr.Not it -> not(it.operand());
      case Expr.Negate it -> new Arithmetic(frame).negate(it.type(), frame.js(it.operand()));
      case Expr.Binary it -> new Arithmetic(frame).binary(it);
      case Expr.Convert it -> new Arithmetic(frame).convert(it);
      case Expr.Concat it -> concat(it.parts());
      case Expr.Conditional it ->
          Js.conditional(
              frame.js(it.test()),
              frame.given(it.test(), true, it.then()),
              frame.given(it.test(), false, it.otherwise()));
      case Expr.NonNull it when frame.nulls.isPresent(it.operand()) -> frame.js(it.operand());
      case Expr.NonNull it ->
          Js.effect(
              frame.js(it.operand()).at(Precedence.UNARY) + " ?? $null()", Precedence.ASSIGNMENT);
      case Expr.Wrap it -> {
        Js tag = Js.string(script.tag(it.operand().type()));
        yield Js.call("$wrap", tag, frame.js(it.operand()));
      }
      case Expr.Unwrap it -> frame.js(it.operand()).member("value");
      case Expr.HasClass it -> new ClassTests(frame).hasClass(frame.js(it.operand()), it.exact());
      case Expr.InstanceOf it -> new ClassTests(frame).instanceOf(it);
      default -> writeCreationOrCall(expr);
    };
  }

  private Js writeCreationOrCall(Expr expr) {
    return switch (expr) {
      case Expr.Invoke it when BodyReads.isShared(script) && BodyReads.isDecoding(it) ->
          BodyReads.shared(frame, it);
      case Expr.Invoke it ->
          Arguments.pass(
              frame, it.arguments(), values -> script.inliner.call(frame, it.method(), values));
      case Expr.Apply it ->
          Js.call(frame.js(it.function()).at(Precedence.MEMBER), frame.js(it.arguments()));
      case Expr.NewObject it -> object(it);
      case Expr.NewArray it ->
          enclose("[", frame.js(it.elements()).stream().map(Js::text).toList(), "]");
      case Expr.Lambda it -> lambda(it);
      case Expr.Call it -> new CallWriter(frame).call(it);
      case Expr.Fill it ->
          frame.fill(new CallWriter(frame).answered(it, it.template()), frame.js(it.operands()));
      case Expr.Intrinsic it -> intrinsic(it.template(), frame.js(it.operands()));
      // What is left only marks its operand for the stages before this one.
      default -> frame.js((Expr) expr.children().get(0));
    };
  }

  /** A variable or its member can be read again, which saves keeping it in another. */
  private Js intrinsic(String template, List<Js> operands) {
    if (HELPER.matcher(template).matches()) {
      return Js.variable(template);
    }
    Matcher member = MEMBER.matcher(template);
    return member.matches()
        ? operands.getFirst().member(member.group(1))
        : frame.fill(template, operands);
  }

  private Js assign(Expr.Assign assign) {
    if (assign.target() instanceof Expr.ArrayRead element) {
      return frame.fill(
          "$setElement({0}, {1}, {2})",
          frame.js(List.of(element.array(), element.index(), assign.value())));
    }
    return Js.assignment(frame.js(assign.target()), frame.js(assign.value()));
  }

  @SuppressWarnings("ReferenceEquality") // Equal nodes may stand in different places.
  private Js let(Expr.Let let) {
    Js value = frame.js(let.value());
    Expr body = let.body();
    if (Exprs.bare(body).equals(let.variable().read()) && Exprs.isNeverNull(let.value())) {
      return value;
    }
    boolean canChange =
        body.contains(node ->
            node instanceof Expr.Assign
                || (value.cost() == Js.Cost.PATH
                    && node != body
                    && (node instanceof Expr.Invoke || node instanceof Expr.Apply)));
    if (value.cost() == Js.Cost.CONSTANT
        || (value.cost() != Js.Cost.EFFECT
            && !canChange
            && body.contains(let.variable().read()::equals))) {
      frame.bind(let.variable(), value);
      return frame.js(body);
    }
    Js name = frame.bind(let.variable(), frame.temporary(let.variable().name()));
    return Js.sequence(List.of(Js.assignment(name, value), frame.js(body)));
  }

  private Js not(Expr operand) {
    return operand instanceof Expr.Binary test && test.operator() == Operator.SAME
        ? Js.binary(frame.js(test.left()), "!==", frame.js(test.right()))
        : frame.js(operand).not();
  }

  /** The engine miscomputes {@code +} on strings, so text is always a template. */
  private Js concat(List<Expr> parts) {
    StringBuilder text = new StringBuilder("`");
    for (Expr part : parts) {
      if (part instanceof Expr.Literal literal
          && literal.value() instanceof String plain
          && !Arithmetic.hasSurrogate(plain)) {
        text.append(Js.escape(plain, "`$"));
      } else {
        text.append("${").append(frame.js(part).text()).append('}');
      }
    }
    return Js.effect(text.append('`').toString(), Precedence.MEMBER);
  }

  private Js object(Expr.NewObject object) {
    Type type = object.type();
    List<String> members = new ArrayList<>();
    if (script.isTagged(type)) {
      members.add("$twofold: " + Js.quote(script.tag(type)));
    }
    for (Expr.FieldValue field : object.fields()) {
      members.add(Js.key(field.field().key()) + ": " + frame.js(field.value()).text());
    }
    Js literal =
        members.isEmpty() ? Js.effect("{}", Precedence.MEMBER) : enclose("{ ", members, " }");
    if (!type.isException()) {
      return literal;
    }
    Js error = Js.call("$error", Js.string(type.name()), Js.literal("null"));
    return members.isEmpty() ? error : Js.call("Object.assign", error, literal);
  }

  private static Js enclose(String open, List<String> items, String close) {
    String line = open + String.join(", ", items) + close;
    if (line.length() <= WIDEST_LITERAL) {
      return Js.effect(line, Precedence.MEMBER);
    }
    Lines lines = new Lines();
    items.forEach(item -> lines.add(item + ","));
    return Js.effect(
        new Lines().add(open.strip()).addIndented(lines).add(close.strip()).toString(),
        Precedence.MEMBER);
  }

  private Js lambda(Expr.Lambda lambda) {
    Frame inner = frame.inner();
    String head =
        lambda.parameters().stream().map(inner::declare).collect(joining(", ", "(", ") => "));
    Stmt body = lambda.body();
    Expr only =
        body instanceof Stmt.Return result
            ? result.value()
            : body instanceof Stmt.Evaluate effect ? effect.expression() : null;
    if (only == null) {
      return function(head + new StatementWriter(inner).block(body).body());
    }
    Js value = inner.at(body, () -> inner.js(only));
    frame.takeLimitOf(inner);
    return function(
        head
            + (inner.hasTemporaries()
                ? inner.statement("return " + value.text() + ";").body()
                : value.atStart()));
  }

  private static Js function(String text) {
    return new Js(text, Precedence.ASSIGNMENT, Js.Cost.CONSTANT);
  }
}
