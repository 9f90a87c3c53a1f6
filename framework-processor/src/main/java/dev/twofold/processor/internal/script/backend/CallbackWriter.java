package dev.twofold.processor.internal.script.backend;

import static java.util.Objects.requireNonNull;

import dev.twofold.processor.internal.script.js.Js;
import dev.twofold.processor.internal.script.js.Lines;
import dev.twofold.processor.internal.script.tree.EntryPoints;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Storage;
import dev.twofold.processor.internal.script.tree.Variable;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes the functions that the engine calls, which load a state, run a handler and save it. */
final class CallbackWriter {
  /** The variables of callbacks, which must not hide a function or a constant. */
  static final Set<String> OWN_NAMES =
      Set.of("state", "shared", "event", "stored", "partition", "isNew", "unused");

  private static final String REMOVED = "{ $removed: true }";

  private final Script script;
  private final EntryPoints entries;
  private final Plan plan;
  private final Storage state;
  private final @Nullable Storage shared;

  CallbackWriter(
      Script script, EntryPoints entries, Plan plan, Storage state, @Nullable Storage shared) {
    this.script = script;
    this.entries = entries;
    this.plan = plan;
    this.state = state;
    this.shared = shared;
  }

  String initial() {
    return plan.startsLazily()
        ? "() => (" + REMOVED + ")"
        : creator(entries.state(), entries.initial(), state);
  }

  String initialShared(Expr value) {
    return creator(entries.shared(), value, requireNonNull(shared));
  }

  /**
   * @param skipTest the condition under which the state stays as it is, or nothing
   */
  String handler(List<EntryPoints.Route> routes, String skipTest) {
    Frame frame = frame();
    Lines lines = new Lines();
    if (!skipTest.isEmpty()) {
      lines.add("if (" + skipTest + ") return;");
    }
    lines.add(prologue(frame, routes.stream().anyMatch(route -> route.created() != null)));
    if (shared != null && isChange(shared.load())) {
      lines.add(frame.statement("shared = " + frame.js(shared.load()).text() + ";"));
    }
    boolean isInPlace =
        shared == null
            && !plan.startsLazily()
            && !isChange(state.load())
            && routes.stream().noneMatch(it -> it.handler().returnsState());
    Function<Frame, Lines> ending = inner -> ending(inner, isInPlace);
    lines.add(
        routes.size() == 1 ? route(frame, routes.get(0), ending) : routes(frame, routes, ending));
    return "(" + stateParameter() + ", event) => " + lines.body();
  }

  String deleted(EntryPoints.Step step, String skipTest) {
    Frame frame = frame();
    Lines lines = new Lines().add("const event = { streamId: partition, partition };");
    if (!skipTest.isEmpty()) {
      lines.add("if (" + skipTest + ") return;");
    }
    lines
        .add("let state = stored;")
        .add(prologue(frame, false))
        .add(new StepWriter(frame, step).call())
        .add(forgetStored());
    lines.add(frame.statement("$overwrite(stored, " + removable(saved(frame, state)) + ");"));
    return "(stored, unused, partition) => " + lines.body();
  }

  String result(Expr result) {
    Frame frame = frame();
    Lines lines = new Lines();
    if (plan.startsLazily()) {
      lines.add("if (state.$removed) return null;");
    }
    if (isChange(state.load())) {
      lines.add(frame.statement("state = " + frame.js(state.load()).text() + ";"));
    }
    Js value = frame.js(result);
    if (script.features.contains("bookkeeping")) {
      value = Js.call("$withoutBookkeeping", value);
    }
    lines.add(script.locate(result)).add(frame.statement("return " + checked(frame, value) + ";"));
    return "(" + stateParameter() + ") => " + lines.body();
  }

  private String creator(Variable variable, Expr value, Storage storage) {
    Frame frame = frame();
    Js created = frame.js(value);
    String name = frame.read(variable).text();
    String saved = saved(frame, storage);
    Lines lines = frame.preamble();
    if (lines.isEmpty() && saved.equals(name)) {
      return "() => " + created.atStart();
    }
    return "() => "
        + lines
            .add("const " + name + " = " + created.text() + ";")
            .add(forgetStored())
            .add("return " + saved + ";")
            .body();
  }

  private Lines prologue(Frame frame, boolean tellsIfNew) {
    Lines lines = new Lines();
    if (script.findings.uses("removesPartition")) {
      lines.add("$removed = false;");
    }
    if (tellsIfNew) {
      lines.add("const isNew = state.$removed;");
    }
    Js loaded = frame.js(state.load());
    if (plan.startsLazily()) {
      Js initial = frame.js(entries.initial());
      String isNew = tellsIfNew ? "isNew" : "state.$removed";
      lines.add(
          frame.statement(
              isChange(state.load())
                  ? "state = " + Js.conditional(Js.variable(isNew), initial, loaded).text() + ";"
                  : "if (" + isNew + ") state = " + initial.text() + ";"));
    } else if (isChange(state.load())) {
      lines.add(frame.statement("state = " + loaded.text() + ";"));
    }
    return lines;
  }

  /** Gives the engine the next state, unless it has that already. */
  private Lines ending(Frame frame, boolean isInPlace) {
    String next = removable(saved(frame, state));
    if (isInPlace && next.equals("state")) {
      return new Lines();
    }
    String all = shared == null ? next : "[" + next + ", " + saved(frame, shared) + "]";
    return new Lines().add(forgetStored()).add(frame.locatedStatement("return " + all + ";"));
  }

  private Lines routes(Frame frame, List<EntryPoints.Route> routes, Function<Frame, Lines> ending) {
    Function<Frame, Lines> leaving =
        ending.andThen(lines -> lines.isEmpty() ? lines.add("return;") : lines);
    Lines cases = new Lines();
    for (EntryPoints.Route route : routes) {
      String type = route.eventType();
      cases.add(
          (type == null ? "default: " : "case " + Js.quote(type) + ": ")
              + route(frame.inner(), route, leaving).block());
    }
    return new Lines().add("switch (event.eventType) " + cases.block());
  }

  private static Lines route(Frame frame, EntryPoints.Route route, Function<Frame, Lines> ending) {
    Lines lines = new Lines();
    EntryPoints.Step created = route.created();
    if (created != null) {
      lines.add("if (isNew) " + new StepWriter(frame.inner(), created).call().block());
    }
    return lines.add(new StepWriter(frame, route.handler()).finish(ending));
  }

  private String saved(Frame frame, Storage storage) {
    return checked(frame, frame.js(storage.save()));
  }

  private static String checked(Frame frame, Js json) {
    return frame.fill("$checked({0})", json).text();
  }

  private String removable(String next) {
    return script.findings.uses("removesPartition") ? "$removed ? " + REMOVED + " : " + next : next;
  }

  private String forgetStored() {
    return script.findings.stateFacts().exclusiveSlots().isEmpty() ? "" : "$stored.clear();";
  }

  private String stateParameter() {
    return shared == null ? "state" : "[state, shared]";
  }

  private static boolean isChange(Expr load) {
    return !(load instanceof Expr.Local);
  }

  private Frame frame() {
    Frame frame = new Frame(script, List.of());
    List.of(entries.state(), entries.shared(), entries.event())
        .forEach(it -> frame.bind(it, Js.variable(it.name())));
    OWN_NAMES.forEach(frame::freshName);
    return frame;
  }
}
