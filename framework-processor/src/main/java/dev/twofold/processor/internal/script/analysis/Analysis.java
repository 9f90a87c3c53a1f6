package dev.twofold.processor.internal.script.analysis;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.tree.Constant;
import dev.twofold.processor.internal.script.tree.EntryPoints;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Field;
import dev.twofold.processor.internal.script.tree.Method;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Operator;
import dev.twofold.processor.internal.script.tree.Program;
import dev.twofold.processor.internal.script.tree.ShapeWalk.Slot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the checks that need to know which objects reach which code. */
public final class Analysis {
  /** The name of the slot that is the state itself. */
  public static final String ROOT = "#the state";

  public static final String SHARED_ROOT = "#the shared state";

  private final Program program;
  private final EntryPoints entries;
  private final List<EntryPoints.Step> steps;
  private final List<Expr> keys = new ArrayList<>();
  private final List<Expr> starts = new ArrayList<>();
  private final List<Expr> handlers = new ArrayList<>();
  private final CodeIndex code;
  private final Flows flows;
  private final Findings findings;
  private final StateGraph state = new StateGraph();

  private Analysis(Program program, EntryPoints entries) {
    this.program = program;
    this.entries = entries;
    this.steps = entries.steps();
    entries.routes().forEach(route -> Stream.ofNullable(route.key()).forEach(keys::add));
    Stream.of(entries.initial(), entries.initialShared())
        .filter(Objects::nonNull)
        .forEach(starts::add);
    entries.blanks().forEach(blank -> starts.add(blank.creation()));
    handlers.addAll(starts);
    handlers.addAll(keys);
    steps.forEach(step -> handlers.add(step.call()));
    Stream.ofNullable(entries.result()).forEach(handlers::add);
    List<Expr> roots = new ArrayList<>(program.constants().stream().map(Constant::value).toList());
    roots.addAll(handlers);
    this.code = new CodeIndex(program, roots, requireNonNull(program.position(entries.initial())));
    this.flows = new Flows(code);
    this.findings = new Findings(code);
  }

  public static Findings of(
      Program program, EntryPoints entries, Slot state, @Nullable Slot shared) {
    Analysis analysis = new Analysis(program, entries);
    analysis.follow(state, shared);
    analysis.check();
    program.copies().asMap().values().forEach(analysis::merge);
    return analysis.findings;
  }

  private void follow(Slot root, @Nullable Slot shared) {
    flows.add(flows.cell(entries.state()), state.reload(root));
    if (shared != null) {
      flows.add(flows.cell(entries.shared()), state.reload(shared));
    }
    flows.solve(program.constants());
    while (entries.blanks().stream().anyMatch(this::giveOtherFields)) {
      flows.solve(program.constants());
    }
    state.occupy(root, Sets.union(state.reload(root), flows.of(entries.initial())));
    steps.stream()
        .filter(EntryPoints.Step::returnsState)
        .forEach(step -> state.occupy(root, flows.of(step.call())));
    for (EntryPoints.Blank blank : entries.blanks()) {
      for (Slot field : new Slot("", blank.shape(), null).children()) {
        String key = requireNonNull(field.property()).jsonName();
        state.occupy(field, Site.load(flows.of(blank.creation()), new Field(field.name(), key)));
      }
    }
    Expr initialShared = entries.initialShared();
    if (shared != null && initialShared != null) {
      state.occupy(shared, Sets.union(state.reload(shared), flows.of(initialShared)));
    }
  }

  /** A field that is not stored starts each event as the constructor leaves it. */
  private boolean giveOtherFields(EntryPoints.Blank blank) {
    boolean gave = false;
    for (Site site : state.reloadedOfType(blank.creation().type())) {
      for (Site made : flows.of(blank.creation())) {
        for (Map.Entry<Object, Set<Site>> slot : made.slots.entrySet()) {
          if (slot.getKey() instanceof Field field && state.reloaded(field.id()).isEmpty()) {
            gave |= site.slot(field).addAll(slot.getValue());
          }
        }
      }
    }
    return gave;
  }

  private void check() {
    code.all(Expr.Call.class).forEach(call -> call.row().flags().keySet().forEach(findings::use));
    if (code.all(Expr.Binary.class).stream().anyMatch(Analysis::mayDivideBySignedZero)) {
      findings.use("signOfZero");
    }
    new KindCheck(state, findings, reach(starts)).run();
    MutationCheck mutations = new MutationCheck(code, flows, state, findings);
    mutations.run();
    new OrderCheck(code, flows, state, findings).run();
    new AliasCheck(code, flows, state, mutations, findings, steps, checkConstants(mutations)).run();
    new EffectCheck(code, flows, mutations, findings).run(entries, keys);
  }

  private static boolean mayDivideBySignedZero(Expr.Binary binary) {
    Expr divisor = binary.right();
    boolean isWhole =
        divisor instanceof Expr.Literal
            || (divisor instanceof Expr.Convert it && !it.operand().type().isFloating());
    return binary.operator() == Operator.DIVIDE && binary.type().isFloating() && !isWhole;
  }

  /** Refuses changes to what constants refer to, and returns all of that. */
  private Set<Site> checkConstants(MutationCheck mutations) {
    Map<Site, String> names = new HashMap<>();
    for (Constant constant : program.constants()) {
      Site.withContents(flows.cell(constant))
          .forEach(site -> names.putIfAbsent(site, constant.name()));
    }
    Set<Node> running = reach(handlers);
    Set<Node> loading = reach(program.constants().stream().map(Constant::value).toList());
    for (Node node : code.nodes()) {
      for (Site site : mutations.changedBy(node)) {
        // Code that runs in both cases changes an object that it has just made, in a handler too.
        boolean isOwnWork = loading.contains(node) && running.contains(site.origin);
        if (running.contains(node)
            && names.containsKey(site)
            && !site.has("immutable")
            && !isOwnWork) {
          findings.report(node, Message.MUTABLE_STATIC, names.get(site));
        }
      }
    }
    return names.keySet();
  }

  /** Copies of a method that turn out to need the same at run time are written once. */
  private void merge(Collection<Method> copies) {
    Map<List<Set<Need>>, Method> distinct = new HashMap<>();
    for (Method copy : copies) {
      if (copies.size() > 1 && code.owner(copy.body()) != null) {
        List<Set<Need>> needs = code.inside(copy.body()).stream().map(findings::needs).toList();
        copy.mergeInto(distinct.computeIfAbsent(needs, _ -> copy));
      }
    }
  }

  private Set<Node> reach(List<Expr> roots) {
    return CodeIndex.identitySet(
        roots.stream().flatMap(root -> code.reach(root).stream()).toList());
  }
}
