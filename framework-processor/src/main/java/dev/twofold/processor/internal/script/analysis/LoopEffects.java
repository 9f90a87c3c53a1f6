package dev.twofold.processor.internal.script.analysis;

import dev.twofold.processor.internal.script.library.Row;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Label;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Variable;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides whether running some code once for each element gives the same in any order. */
final class LoopEffects {
  private static final String FLAG = "= ";
  private static final String BY_OWN_KEY = "own key";

  private final Flows flows;
  private final LoopVariables variables = new LoopVariables();

  private final Map<Object, String> updates = new HashMap<>();
  private final Set<Object> reads = new HashSet<>();
  private final Set<Object> searched = new HashSet<>();
  private final Set<Label> innerLabels = new HashSet<>();
  private final Set<Object> exits = new HashSet<>();
  private final Set<Object> entered = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Site> filled = new LinkedHashSet<>();
  private final @Nullable Label loop;

  private int depth;
  private boolean dependsOnOrder;
  private boolean discardsResult;

  /**
   * @param loop null for a function that the library calls
   */
  LoopEffects(Flows flows, @Nullable Label loop) {
    this.flows = flows;
    this.loop = loop;
    this.depth = loop == null ? 1 : 0;
  }

  LoopVariables variables() {
    return variables;
  }

  boolean dependsOnOrder(Node body) {
    variables.declareAllIn(body);
    visit(body);
    boolean onlySetsFlags = updates.values().stream().allMatch(group -> group.startsWith(FLAG));
    // Adding what is not there yet is harmless, unless something else is done on the same test.
    boolean onlyAdds =
        Set.of("add", "any key").containsAll(updates.values()) && updates.size() == 2;
    return dependsOnOrder
        || (!onlyAdds && !Collections.disjoint(searched, updates.keySet()))
        || !Collections.disjoint(reads, updates.keySet())
        || exits.size() > 1
        || (!exits.isEmpty() && (!onlySetsFlags || updates.size() > 1));
  }

  /**
   * As {@link #dependsOnOrder(Node)}, where a consumer's value, which is unused, does not count.
   */
  boolean dependsOnOrder(Expr.Lambda function) {
    discardsResult =
        function.type().name().endsWith("Consumer") && function.body() instanceof Stmt.Return;
    return dependsOnOrder(function.body());
  }

  /** Returns the collections that get elements in the loop's order. */
  Set<Site> filled() {
    return filled;
  }

  private void visit(Node node) {
    if (node instanceof Stmt.Declare it && it.value() != null) {
      bind(it.variable(), it.value());
    } else if (node instanceof Expr.Let it) {
      bind(it.variable(), it.value());
      visit(it.body());
    } else if (node instanceof Expr.Assign it) {
      assign(it);
    } else if (node instanceof Stmt.Evaluate it) {
      discard(Exprs.bare(it.expression()));
    } else if (node instanceof Stmt.Return it
        && depth > 0
        && discardsResult
        && it.value() != null) {
      discardsResult = false;
      discard(Exprs.bare(it.value()));
    } else if (node instanceof Expr.Call it) {
      call(it, true);
    } else if (node instanceof Expr.Invoke it) {
      enter(it.method(), it.method().parameters(), it.arguments(), it.method().body());
    } else if (node instanceof Expr.Apply it) {
      apply(it.function(), it.arguments());
    } else if (node instanceof Expr.Lambda it) {
      enter(it, it.parameters(), List.of(), it.body());
    } else if (!(node instanceof Stmt.If choice && keepsBest(choice))) {
      note(node);
      node.children().forEach(this::visit);
    }
  }

  private void discard(Expr expr) {
    if (expr instanceof Expr.Let let) {
      bind(let.variable(), let.value());
      discard(Exprs.bare(let.body()));
    } else if (expr instanceof Expr.Call call) {
      call(call, false);
    } else {
      visit(expr);
    }
  }

  private void note(Node node) {
    if (node instanceof Expr.Local
        || node instanceof Expr.FieldRead
        || node instanceof Expr.ArrayRead) {
      if (!variables.isOwned((Expr) node)) {
        reads.add(variables.place((Expr) node));
      }
    } else if (node instanceof Stmt.ForEach it) {
      innerLabels.add(it.label());
      variables.bind(it.variable(), it.source(), !flows.cell(it.variable()).isEmpty());
      if (!variables.isOwned(it.source())) {
        reads.add(variables.contents(it.source()));
      }
    } else if (node instanceof Stmt.Loop it) {
      innerLabels.add(it.label());
    } else if (node instanceof Stmt.Switch it) {
      innerLabels.add(it.label());
    } else if (node instanceof Stmt.Labelled it) {
      innerLabels.add(it.label());
    } else if (node instanceof Stmt.Break it && !innerLabels.contains(it.target())) {
      exits.add(it);
    } else if (node instanceof Stmt.Continue it
        && !innerLabels.contains(it.target())
        && it.target() != loop) {
      exits.add(it);
    } else if (node instanceof Stmt.Return it && depth == 0) {
      exits.add(it);
      dependsOnOrder |= variables.variesByElement(it);
    }
  }

  private void bind(Variable variable, Expr value) {
    visit(value);
    variables.bind(variable, value, !flows.of(value).isEmpty());
  }

  private boolean keepsBest(Stmt.If choice) {
    List<Expr.Assign> assignments = BestSearch.assignments(choice, variables, flows);
    for (Expr.Assign assign : assignments) {
      visit(assign.value());
      update(variables.place(assign.target()), "best by " + choice.test());
    }
    return !assignments.isEmpty();
  }

  private void enter(Object function, List<Variable> parameters, List<Expr> arguments, Stmt body) {
    for (int i = 0; i < parameters.size(); i++) {
      if (i < arguments.size()) {
        bind(parameters.get(i), arguments.get(i));
      } else {
        variables.element(parameters.get(i), false);
      }
    }
    if (entered.add(function)) {
      variables.declareAllIn(body);
      depth++;
      visit(body);
      depth--;
      entered.remove(function);
    }
  }

  private void apply(Expr function, List<Expr> arguments) {
    arguments.forEach(this::visit);
    for (Site site : Site.closure(flows.of(function), it -> it.parts.stream())) {
      if (site.origin instanceof Expr.Lambda lambda) {
        enter(lambda, lambda.parameters(), arguments, lambda.body());
      }
    }
  }

  private void assign(Expr.Assign assign) {
    Expr target = assign.target();
    if (target instanceof Expr.Local local && variables.isLocal(local.variable())) {
      visit(assign.value());
      variables.reassign(local.variable(), assign.value(), !flows.of(assign.value()).isEmpty());
      return;
    }
    target.children().forEach(this::visit);
    Accumulation step = Accumulation.of(assign.value(), target::equals);
    visit(step == null ? assign.value() : step.operand());
    if (variables.isOwned(target)) {
      // The change is the element's own, but it is not made for the elements after an exit.
      updates.put(assign, BY_OWN_KEY);
    } else if (step != null) {
      update(variables.place(target), step.group());
    } else {
      dependsOnOrder |= variables.variesByElement(assign.value());
      update(variables.place(target), FLAG + assign.value());
    }
  }

  private void call(Expr.Call call, boolean resultIsUsed) {
    Row row = call.row();
    List<Expr> operands = call.operands();
    dependsOnOrder |= row.has("emits");
    Accumulation step =
        row.name().equals("put")
            ? Accumulation.of(operands.get(2), it -> readsSameKey(it, call))
            : null;
    for (int i = 0; i < operands.size(); i++) {
      Expr operand = operands.get(i);
      visit(step != null && i == 2 ? step.operand() : operand);
      if (!(Exprs.bare(operand) instanceof Expr.Lambda)
          && flows.of(operand).stream().anyMatch(it -> it.origin instanceof Expr.Lambda)) {
        apply(operand, List.of());
      }
      if (i > 0 && operand.type().isContainer() && !variables.isOwned(operand)) {
        reads.add(variables.contents(operand));
      }
    }
    if (operands.isEmpty() || LoopVariables.isLoopIterator(operands.get(0))) {
      if (row.has("mutates")) {
        updates.put(call, BY_OWN_KEY);
      }
      return;
    }
    Expr subject = operands.get(0);
    boolean hasOwnKey = row.has("keyed") && variables.isKey(operands.get(1));
    if (!row.has("mutates")) {
      boolean searches = row.name().equals("contains") && subject.type().isContainer();
      if (searches && !variables.isOwned(subject) && !variables.isKey(operands.get(1))) {
        searched.add(variables.contents(subject));
      } else if (!searches && !variables.isOwned(subject)) {
        reads.add(
            hasOwnKey
                ? List.of(variables.contents(subject), BY_OWN_KEY)
                : variables.contents(subject));
      }
    } else if (variables.isOwned(subject)) {
      updates.put(call, BY_OWN_KEY);
    } else {
      change(
          call, hasOwnKey ? BY_OWN_KEY : step != null ? step.group() : group(call, resultIsUsed));
    }
  }

  private void change(Expr.Call call, @Nullable String group) {
    Object place = variables.contents(call.operands().get(0));
    dependsOnOrder |= group == null;
    update(place, String.valueOf(group));
    if (!BY_OWN_KEY.equals(group)) {
      update(List.of(place, BY_OWN_KEY), "any key");
    }
    if (!call.row().has("removes")) {
      filled.addAll(flows.of(call.operands().get(0)));
    }
  }

  /** Returns the group of changes to a collection that a call is in, or null if order matters. */
  private @Nullable String group(Expr.Call call, boolean resultIsUsed) {
    Row row = call.row();
    List<Expr> operands = call.operands();
    if (row.name().equals("computeIfAbsent")) {
      return variables.variesByElement(operands.get(2)) ? null : "ensure";
    } else if (resultIsUsed || row.has("ordered")) {
      return null;
    } else if (row.has("adds") || row.has("removes")) {
      return row.has("adds") ? "add" : "remove";
    }
    return switch (row.name()) {
      case "merge" -> Accumulation.groupOf(operands.get(3));
      case "put", "putIfAbsent" ->
          variables.variesByElement(operands.get(2)) ? null : row.name() + operands.get(2);
      default -> null;
    };
  }

  private static boolean readsSameKey(Expr expr, Expr.Call put) {
    return expr instanceof Expr.Call get
        && get.row().name().equals("getOrDefault")
        && get.operands().subList(0, 2).equals(put.operands().subList(0, 2));
  }

  private void update(Object place, String group) {
    String earlier = updates.put(place, group);
    dependsOnOrder |= earlier != null && !earlier.equals(group);
  }
}
