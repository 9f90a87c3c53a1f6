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

  /** Variables that live for one element; those that are owned also refer only to its objects. */
  private final Set<Variable> locals = new HashSet<>();

  private final Set<Variable> owned = new HashSet<>();
  private final Set<Variable> keys = new HashSet<>();
  private final Map<Variable, Expr> aliases = new HashMap<>();
  private final Map<Object, String> updates = new HashMap<>();
  private final Set<Object> reads = new HashSet<>();
  private final Set<Label> innerLabels = new HashSet<>();
  private final Set<Object> exits = new HashSet<>();
  private final Set<Object> entered = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Site> filled = new LinkedHashSet<>();
  private final @Nullable Label loop;
  private Expr.@Nullable Call distinctStep;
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

  /**
   * @param isKey whether no two elements have the same value here
   */
  void element(Variable variable, boolean isKey) {
    locals.add(variable);
    owned.add(variable);
    if (isKey) {
      keys.add(variable);
    }
  }

  /** Notes the call that takes a set's next element. */
  void stepsThroughSet(Expr.Call next) {
    distinctStep = next;
  }

  boolean dependsOnOrder(Node body) {
    locals.addAll(Variables.declaredIn(body));
    visit(body);
    boolean onlySetsFlags = updates.values().stream().allMatch(group -> group.startsWith(FLAG));
    return dependsOnOrder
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
    } else if (!(node instanceof Stmt.If choice && (keepsBest(choice) || keepsBestByKey(choice)))) {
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
      if (!isOwned((Expr) node)) {
        reads.add(place((Expr) node));
      }
    } else if (node instanceof Stmt.ForEach it) {
      innerLabels.add(it.label());
      if (isOwned(it.source())) {
        owned.add(it.variable());
      } else {
        reads.add(contents(it.source()));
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
      dependsOnOrder |= variesByElement(it);
    }
  }

  private void bind(Variable variable, Expr value) {
    visit(value);
    locals.add(variable);
    if (isKey(value)) {
      keys.add(variable);
    }
    if (isOwned(value) || flows.of(value).isEmpty()) {
      owned.add(variable);
    } else {
      owned.remove(variable);
      aliases.put(variable, value);
    }
  }

  private void enter(Object function, List<Variable> parameters, List<Expr> arguments, Stmt body) {
    for (int i = 0; i < parameters.size(); i++) {
      if (i < arguments.size()) {
        bind(parameters.get(i), arguments.get(i));
      } else {
        element(parameters.get(i), false);
      }
    }
    if (entered.add(function)) {
      locals.addAll(Variables.declaredIn(body));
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
    if (target instanceof Expr.Local local && locals.contains(local.variable())) {
      keys.remove(local.variable());
      boolean wasOwned = !aliases.containsKey(local.variable());
      bind(local.variable(), assign.value());
      if (!wasOwned) {
        owned.remove(local.variable());
      }
      return;
    }
    target.children().forEach(this::visit);
    Accumulation step = Accumulation.of(assign.value(), target::equals);
    visit(step == null ? assign.value() : step.operand());
    if (isOwned(target)) {
      // The change is the element's own, but it is not made for the elements after an exit.
      updates.put(assign, BY_OWN_KEY);
    } else if (step != null) {
      update(place(target), step.group());
    } else {
      dependsOnOrder |= variesByElement(assign.value());
      update(place(target), FLAG + assign.value());
    }
  }

  /** Recognises {@code if (x > best) best = x}, however the test is spelled. */
  private boolean keepsBest(Stmt.If choice) {
    Stmt then =
        choice.then() instanceof Stmt.Block block && block.statements().size() == 1
            ? block.statements().get(0)
            : choice.then();
    if (choice.otherwise() == null
        && then instanceof Stmt.Evaluate statement
        && statement.expression() instanceof Expr.Assign assign
        && flows.of(assign.value()).isEmpty()
        && !isOwned(assign.target())
        && choice.test().contains(assign.target()::equals)
        && choice.test().contains(Accumulation.plain(assign.value())::equals)
        && choice.test().contains(LoopEffects::isOrdering)
        && hasOnly(choice.test(), List.of(assign.target(), Accumulation.plain(assign.value())))) {
      visit(assign.value());
      update(place(assign.target()), "best by " + choice.test());
      return true;
    }
    return false;
  }

  /** Recognises the search for a best entry whose ties are broken by comparing keys. */
  private boolean keepsBestByKey(Stmt.If choice) {
    List<Stmt> then =
        choice.then() instanceof Stmt.Block block ? block.statements() : List.of(choice.then());
    List<Expr.Assign> assignments =
        then.stream()
            .<Node>map(it -> it instanceof Stmt.Evaluate statement ? statement.expression() : it)
            .filter(Expr.Assign.class::isInstance)
            .map(Expr.Assign.class::cast)
            .toList();
    boolean breaksTies =
        choice
            .test()
            .contains(
                node ->
                    node instanceof Expr.Call call
                        && call.row().name().equals("compareTo")
                        && assignments.stream()
                            .anyMatch(
                                it ->
                                    isKey(it.value())
                                        && call.contains(it.target()::equals)
                                        && call.contains(Accumulation.plain(it.value())::equals)));
    if (choice.otherwise() != null
        || !breaksTies
        || assignments.size() < then.size()
        || assignments.stream().anyMatch(it -> !choice.test().contains(it.target()::equals))) {
      return false;
    }
    for (Expr.Assign assign : assignments) {
      visit(assign.value());
      update(place(assign.target()), "best by " + choice.test());
    }
    return true;
  }

  private static boolean isOrdering(Node node) {
    return (node instanceof Expr.Binary test && test.operator().symbol().matches("[<>]=?"))
        || (node instanceof Expr.Call call && call.row().name().matches("isAfter|isBefore"));
  }

  private static boolean hasOnly(Node node, List<Expr> allowed) {
    return allowed.contains(node)
        || node instanceof Expr.Literal
        || (!node.children().isEmpty()
            && node.children().stream().allMatch(it -> hasOnly(it, allowed)));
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
      if (i > 0 && operand.type().isContainer() && !isOwned(operand)) {
        reads.add(contents(operand));
      }
    }
    if (operands.isEmpty() || isLoopIterator(operands.get(0))) {
      if (row.has("mutates")) {
        updates.put(call, BY_OWN_KEY);
      }
      return;
    }
    Expr subject = operands.get(0);
    boolean hasOwnKey = row.has("keyed") && isKey(operands.get(1));
    if (!row.has("mutates")) {
      if (!isOwned(subject) && !row.name().equals("contains")) {
        reads.add(hasOwnKey ? List.of(contents(subject), BY_OWN_KEY) : contents(subject));
      }
    } else if (isOwned(subject)) {
      updates.put(call, BY_OWN_KEY);
    } else {
      change(
          call, hasOwnKey ? BY_OWN_KEY : step != null ? step.group() : group(call, resultIsUsed));
    }
  }

  private void change(Expr.Call call, @Nullable String group) {
    Object place = contents(call.operands().get(0));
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
      return variesByElement(operands.get(2)) ? null : "ensure";
    } else if (resultIsUsed || row.has("ordered")) {
      return null;
    } else if (row.has("adds") || row.has("removes")) {
      return row.has("adds") ? "add" : "remove";
    }
    return switch (row.name()) {
      case "merge" -> Accumulation.groupOf(operands.get(3));
      case "put", "putIfAbsent" -> variesByElement(operands.get(2)) ? null : "ensure";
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

  private boolean variesByElement(Node node) {
    Set<Variable> own = Variables.declaredIn(node);
    return node.contains(
        it ->
            it instanceof Expr.Local local
                && locals.contains(local.variable())
                && !own.contains(local.variable())
                && !isInvariant(local.variable()));
  }

  private boolean isInvariant(Variable local) {
    return aliases.get(local) instanceof Expr.Local outer
        && (!locals.contains(outer.variable()) || isInvariant(outer.variable()));
  }

  private boolean isKey(Expr expr) {
    Expr bare = Accumulation.plain(expr);
    if (bare instanceof Expr.Call call) {
      return (call.row().name().equals("getKey") && isOwned(call.operands().get(0)))
          || call == distinctStep;
    } else if (bare instanceof Expr.Conditional encoded
        && encoded.then().equals(Expr.Literal.NULL)
        && encoded.otherwise() instanceof Expr.Let let) {
      return isKey(let.value());
    } else if (bare instanceof Expr.Let let) {
      return isKey(let.value()) && isKey(let.body());
    }
    return bare instanceof Expr.Local local && keys.contains(local.variable());
  }

  /** Returns whether an expression's objects belong to the current element, or are new. */
  private boolean isOwned(Expr expr) {
    Expr bare = Exprs.bare(expr);
    if (bare instanceof Expr.Local local) {
      return owned.contains(local.variable())
          || (locals.contains(local.variable()) && !aliases.containsKey(local.variable()));
    } else if (bare instanceof Expr.Call call && call.hasReceiver()) {
      Expr receiver = call.operands().get(0);
      return isOwned(receiver)
          || isLoopIterator(receiver)
          || (call.row().has("keyed") && isKey(call.operands().get(1)));
    } else if (bare instanceof Expr.FieldRead
        || bare instanceof Expr.ArrayRead
        || bare instanceof Expr.Unwrap) {
      return isOwned((Expr) bare.children().get(0));
    } else if (bare instanceof Expr.Invoke invoke) {
      return invoke.method().isConstructor() || invoke.arguments().stream().allMatch(this::isOwned);
    } else if (bare instanceof Expr.Conditional choice) {
      return isOwned(choice.then()) && isOwned(choice.otherwise());
    } else if (bare instanceof Expr.Let let) {
      return isOwned(let.body());
    }
    return !(bare instanceof Expr.Global);
  }

  private static boolean isLoopIterator(Expr expr) {
    return expr.type().is("java.util.Iterator");
  }

  /** Names a variable, a field of any object, or the elements of an array. */
  private Object place(Expr expr) {
    Expr bare = Exprs.bare(expr);
    if (bare instanceof Expr.FieldRead read) {
      return read.field();
    } else if (bare instanceof Expr.ArrayRead read) {
      return contents(read.array());
    } else if (bare instanceof Expr.Call call && call.hasReceiver()) {
      return call.row().has("view")
          ? place(call.operands().get(0))
          : List.of(place(call.operands().get(0)), "element");
    } else if (bare instanceof Expr.Local local) {
      Expr alias = aliases.get(local.variable());
      return alias == null || Variables.mentions(alias, local.variable())
          ? local.variable()
          : place(alias);
    }
    return bare;
  }

  private Object contents(Expr collection) {
    return List.of(place(collection), "contents");
  }
}
