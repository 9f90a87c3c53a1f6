package dev.twofold.processor.internal.script.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.library.Row;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Kind;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.ShapeWalk.Slot;
import dev.twofold.processor.internal.script.tree.Stmt;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses results that depend on the order of a hash collection, and finds the linked maps whose
 * order a script has to remember.
 */
final class OrderCheck {
  private final CodeIndex code;
  private final Flows flows;
  private final StateGraph state;
  private final Findings findings;
  private final SortedLater sortedLater;
  private final SetMultimap<Site, Flows.OrderEdge> sources = LinkedHashMultimap.create();
  private final List<Runnable> observations = new ArrayList<>();
  private final Set<Node> drivenByLoop = CodeIndex.identitySet(List.of());

  OrderCheck(CodeIndex code, Flows flows, StateGraph state, Findings findings) {
    this.code = code;
    this.flows = flows;
    this.state = state;
    this.findings = findings;
    this.sortedLater = new SortedLater(code, flows);
  }

  void run() {
    flows.orderEdges.forEach(edge -> sources.put(edge.target(), edge));
    code.all(Stmt.ForEach.class).forEach(this::forEach);
    code.all(Stmt.Loop.class).forEach(this::iteratorLoop);
    code.all(Expr.Call.class).forEach(this::call);
    for (Expr.Published value : code.all(Expr.Published.class)) {
      Set<Site> written = Site.withContents(flows.of(value));
      written.stream()
          .filter(OrderCheck::showsOrder)
          .forEach(site -> observe(Set.of(site), value, "it is written as an array"));
    }
    for (Slot slot : state.slots()) {
      for (Site site : state.occupants(slot.name())) {
        if (showsOrder(site)) {
          observe(
              Set.of(site), null, "it decides the order of " + StateGraph.describe(slot.name()));
        }
      }
    }
    observations.forEach(Runnable::run);
    for (Expr.Call call : code.all(Expr.Call.class)) {
      if (call.template().contains("{?unordered}")
          && origins(subject(call), true).stream().anyMatch(it -> it.kind == Kind.HASH)) {
        findings.add(call, Need.UNORDERED);
      }
    }
    sources.keySet().stream().filter(site -> site.kind == Kind.SORTED).forEach(this::guardTies);
  }

  /** Of two elements that a comparator takes for one, a sorted collection keeps the first. */
  private void guardTies(Site sorted) {
    Set<Site> inputs = sources.get(sorted).stream().map(Flows.OrderEdge::source).collect(toSet());
    if (origins(inputs, true).stream().noneMatch(site -> site.kind == Kind.HASH)) {
      return;
    }
    for (Site made : sorted.isStored() ? state.madeFor(state.home(sorted)) : Set.of(sorted)) {
      findings.add(requireNonNull(made.origin), Need.UNORDERED);
    }
    if (sorted.isStored()) {
      findings.comparators.computeIfPresent(
          state.home(sorted),
          (slot, compare) -> Expr.Intrinsic.of(compare.type(), "$untied({0}, true)", compare));
    }
  }

  /** A map is compared without its order, and a set with no order is written sorted. */
  private static boolean showsOrder(Site site) {
    return site.type.isContainer()
        && !site.type.isOptional()
        && !site.isMap()
        && !(site.isSet() && site.kinds().contains(Kind.HASH))
        && !site.has("same");
  }

  private void forEach(Stmt.ForEach loop) {
    LoopEffects effects = new LoopEffects(flows, loop.label());
    effects.variables().element(loop.variable(), hasDistinctElements(loop.source()));
    repeat(effects.dependsOnOrder(loop.body()), effects, flows.of(loop.source()), loop);
  }

  /** Treats {@code while (it.hasNext())} as the for-each loop that it stands for. */
  private void iteratorLoop(Stmt.Loop loop) {
    if (Exprs.bare(loop.test()) instanceof Expr.Call test && test.row().name().equals("hasNext")) {
      Expr iterator = test.operands().get(0);
      List<Node> steps =
          code.reach(loop.body()).stream()
              .filter(it ->
                  it instanceof Expr.Call call
                      && call.row().name().equals("next")
                      && call.operands().get(0).equals(iterator))
              .toList();
      if (steps.size() == 1 && loop.step().isEmpty()) {
        drivenByLoop.add(steps.get(0));
        LoopEffects effects = new LoopEffects(flows, loop.label());
        if (flows.of(iterator).stream()
            .flatMap(site -> site.bases.stream())
            .allMatch(Site::isSet)) {
          effects.variables().stepsThroughSet((Expr.Call) steps.get(0));
        }
        repeat(effects.dependsOnOrder(loop.body()), effects, flows.of(iterator), loop);
      }
    }
  }

  private void call(Expr.Call call) {
    Row row = call.row();
    Set<Site> subject = subject(call);
    boolean observes = row.has("ordered") || (!row.has("anyOrder") && !call.type().isContainer());
    if ((observes && !drivenByLoop.contains(call)) || (row.has("commutes") && !commutes(call))) {
      Set<Site> inputs = new LinkedHashSet<>(subject);
      call.operands().stream()
          .filter(it -> it.type().isContainer() && !row.has("mutates"))
          .forEach(it -> inputs.addAll(flows.of(it)));
      observe(inputs, call, row.name() + " depends on it");
    } else if (row.has("sorts") || call.template().contains("{?unordered}")) {
      // Elements that tie keep the order that they came in.
      observations.add(() -> track(origins(subject, true)));
    }
    if (!row.has("loops")) {
      return;
    }
    for (Expr operand : call.operands()) {
      for (Site site : flows.of(operand)) {
        if (site.origin instanceof Expr.Lambda lambda) {
          LoopEffects effects = new LoopEffects(flows, null);
          boolean isDistinct = call.hasReceiver() && hasDistinctElements(call.operands().get(0));
          lambda
              .parameters()
              .forEach(it ->
                  effects.variables().element(it, isDistinct && it == lambda.parameters().get(0)));
          repeat(effects.dependsOnOrder(lambda), effects, subject, call);
          if (row.name().equals("collect")) {
            subject.forEach(source ->
                flows
                    .of(call)
                    .forEach(it -> sources.put(it, new Flows.OrderEdge(it, source, call))));
          }
        }
      }
    }
  }

  private Set<Site> subject(Expr.Call call) {
    if (call.type().is("java.util.stream.Collector")) {
      return flows.of(call);
    }
    return call.operands().isEmpty() ? Set.of() : flows.of(call.operands().get(0));
  }

  private static boolean commutes(Expr.Call call) {
    List<Expr> operands = call.operands();
    boolean hasDistinctKeys =
        call.row().name().endsWith("Map")
            && Exprs.bare(operands.get(0)) instanceof Expr.Lambda key
            && key.body() instanceof Stmt.Return result
            && result.value() != null
            && Exprs.bare(result.value()) instanceof Expr.Call read
            && read.row().name().equals("getKey");
    return hasDistinctKeys
        || operands.stream()
            .skip(call.row().name().endsWith("Map") ? 2 : 0)
            .filter(it ->
                Exprs.bare(it) instanceof Expr.Lambda lambda && lambda.parameters().size() == 2)
            .findFirst()
            .map(Accumulation::groupOf)
            .isPresent();
  }

  private static boolean hasDistinctElements(Expr source) {
    return Exprs.bare(source).type().is("java.util.Set")
        || source.type().is("java.util.Map")
        || (Exprs.bare(source) instanceof Expr.Call call
            && Set.of("stream", "filter", "new", "copyOf").contains(call.row().name())
            && !call.operands().isEmpty()
            && hasDistinctElements(call.operands().get(0)));
  }

  private void repeat(boolean dependsOnOrder, LoopEffects effects, Set<Site> source, Node loop) {
    if (dependsOnOrder) {
      observe(source, loop, "what is done for each element does not give the same in every order");
    } else {
      for (Site target : effects.filled()) {
        source.forEach(it -> sources.put(target, new Flows.OrderEdge(target, it, loop)));
      }
    }
  }

  /** Notes that the order of some collections is seen; it is judged once all edges are known. */
  private void observe(Set<Site> sites, @Nullable Node observer, String use) {
    observations.add(() -> {
      Set<Site> origins = origins(sites, false);
      track(origins);
      origins.stream()
          .filter(site -> site.kind == Kind.HASH)
          .findFirst()
          .ifPresent(hash ->
              findings.report(
                  observer == null ? firstCause(sites) : observer,
                  Message.HASH_ORDER,
                  hash.isMap() ? "HashMap" : "HashSet",
                  use));
    });
  }

  private @Nullable Node firstCause(Set<Site> sites) {
    return sites.stream()
        .flatMap(site -> sources.get(site).stream())
        .filter(edge ->
            origins(Set.of(edge.source()), false).stream().anyMatch(it -> it.kind == Kind.HASH))
        .map(Flows.OrderEdge::node)
        .findFirst()
        .orElse(null);
  }

  private void track(Set<Site> sites) {
    for (Site site : sites) {
      if (site.isMap() && site.kind == Kind.LINKED && site.origin != null) {
        findings.add(site.origin, Need.TRACK_ORDER);
      }
    }
  }

  /** Returns the collections whose order these take theirs from, themselves included. */
  private Set<Site> origins(Set<Site> sites, boolean evenIfSortedLater) {
    return Site.closure(
        sites,
        site -> {
          if (site.kind == Kind.HASH || site.kind == Kind.SORTED || site.type.isOptional()) {
            return Stream.empty();
          }
          Stream<Site> earlier =
              site.isStored() && site.isMap()
                  ? state.occupants(state.home(site)).stream()
                  : Stream.empty();
          return Stream.concat(
              earlier,
              sources.get(site).stream()
                  .filter(edge -> evenIfSortedLater || !sortedLater.covers(edge))
                  .map(Flows.OrderEdge::source));
        });
  }
}
