package dev.twofold.processor.internal.script.analysis;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Sets;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.tree.EntryPoints;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Variable;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one object from being in the state twice while handlers change it, since a reload would
 * make it two. What is sure is refused; what is only possible is checked at run time.
 */
final class AliasCheck {
  private final CodeIndex code;
  private final Flows flows;
  private final StateGraph state;
  private final MutationCheck mutations;
  private final Findings findings;
  private final List<EntryPoints.Step> steps;
  private final Set<Site> constants;
  private final Set<Site> sensitive;
  private final List<Flows.Store> stores;
  private final Freshness freshness;

  AliasCheck(
      CodeIndex code,
      Flows flows,
      StateGraph state,
      MutationCheck mutations,
      Findings findings,
      List<EntryPoints.Step> steps,
      Set<Site> constants) {
    this.code = code;
    this.flows = flows;
    this.state = state;
    this.mutations = mutations;
    this.findings = findings;
    this.steps = steps;
    this.constants = constants;
    this.sensitive = Sets.union(mutations.changed(), flows.comparedByIdentity);
    this.stores =
        flows.stores.stream()
            .filter(store -> store.holders().stream().anyMatch(state::holds))
            .toList();
    this.freshness =
        new Freshness(
            code,
            CodeIndex.identitySet(
                stores.stream().map(Flows.Store::value).filter(Objects::nonNull).toList()));
  }

  void run() {
    for (Flows.Store store : stores) {
      List<Site> risky = store.values().stream().filter(this::isChangedLater).toList();
      if (!risky.isEmpty()) {
        check(store, risky);
      }
    }
  }

  /** Changes within one event are the same on both targets; only those after a reload matter. */
  private boolean isChangedLater(Site site) {
    return state.places(site).stream()
        .flatMap(place -> Site.withContents(state.reloaded(place)).stream())
        .anyMatch(it -> it.isStored() && sensitive.contains(it));
  }

  private void check(Flows.Store store, List<Site> risky) {
    Expr value = store.value();
    Node place = value == null || store.node() instanceof Expr.Call ? store.node() : value;
    Set<String> places = new TreeSet<>();
    risky.forEach(site -> places.addAll(state.places(site)));
    String described =
        places.stream().map(StateGraph::describe).distinct().collect(joining(" and "));
    Variable variable = value == null ? null : Variables.of(value);
    boolean readsField =
        value != null
            && Exprs.bare(value) instanceof Expr.FieldRead read
            && flows.of(read.target()).stream().anyMatch(state::holds);
    List<Site> taken = risky.stream().filter(site -> site.isStored() || readsField).toList();
    if (!Collections.disjoint(risky, constants)) {
      findings.report(place, Message.STORED_TWICE, described + ", and a static field");
    } else if (variable != null
        && freshness.definitions(variable).size() == 1
        && freshness.timesStored(variable, true) > 1) {
      findings.report(place, Message.STORED_TWICE, described);
    } else if ((value != null && freshness.isFresh(value))
        || putsBack(store, places)
        || carriesOver(store, places)) {
      return;
    } else if (!taken.isEmpty() && !isMoved(store, taken, readsField || readsElement(value))) {
      findings.report(place, Message.STORED_TWICE, described);
    } else {
      findings.exclusiveSlots.addAll(places);
    }
  }

  private static boolean readsElement(@Nullable Expr value) {
    Expr last = value == null ? null : Exprs.bare(value);
    return last instanceof Expr.Let let
        ? readsElement(let.body())
        : last instanceof Expr.Call call && (!call.row().has("mutates") || keepsElements(call));
  }

  private static boolean keepsElements(Expr.Call call) {
    return call.row().has("adds")
        || call.row().has("sorts")
        || call.row().name().endsWith("IfAbsent");
  }

  /** Recognises a value that goes back under the key that it came from. */
  private boolean putsBack(Flows.Store store, Set<String> places) {
    if (places.size() > 1 || !(store.node() instanceof Expr.Call put) || store.value() == null) {
      return false;
    }
    Variable variable = Variables.of(store.value());
    if (variable == null) {
      return Exprs.bare(store.value()) instanceof Expr.Lambda lambda
          && !lambda.contains(it ->
              it instanceof Expr.Local local
                  && !Variables.declaredIn(lambda).contains(local.variable())
                  && !Collections.disjoint(flows.of(local), store.values()))
          && !lambda.contains(it -> it instanceof Expr.Call call && call.row().has("keyed"));
    }
    return put.row().has("keyed")
        && !freshness.definitions(variable).isEmpty()
        && freshness.definitions(variable).stream()
            .allMatch(it ->
                freshness.isFresh(it)
                    || (Exprs.bare(it) instanceof Expr.Call get
                        && get.row().has("keyed")
                        && get.operands().subList(0, 2).equals(put.operands().subList(0, 2))));
  }

  /** Recognises the old state's field being passed to the same field of the next state. */
  private boolean carriesOver(Flows.Store store, Set<String> places) {
    return places.size() == 1
        && store.node() instanceof Expr.FieldValue field
        && places.contains(field.field().id())
        && store.holders().stream()
            .allMatch(holder -> state.places(holder).equals(Set.of(Analysis.ROOT)));
  }

  /**
   * Returns whether each handler with this store may also take the objects out of their old place.
   */
  @SuppressWarnings("ReferenceEquality") // Equal nodes may stand in different places.
  private boolean isMoved(Flows.Store store, List<Site> taken, boolean mustFollow) {
    boolean isInHandler = false;
    for (EntryPoints.Step step : steps) {
      List<Node> nodes = code.reach(step.call());
      int index =
          IntStream.range(0, nodes.size())
              .filter(i -> nodes.get(i) == store.node())
              .findFirst()
              .orElse(-1);
      isInHandler |= index >= 0;
      if (index >= 0
          && !step.returnsState()
          && nodes.stream()
              .skip(mustFollow ? index : 0)
              .noneMatch(node -> displaces(node, taken))) {
        return false;
      }
    }
    return isInHandler || !mustFollow;
  }

  private boolean displaces(Node node, List<Site> taken) {
    Set<Site> changed = mutations.changedBy(node);
    Set<Site> held = new HashSet<>();
    if (node instanceof Expr.Assign assign && assign.target() instanceof Expr.FieldRead read) {
      changed.stream()
          .filter(Site::isStored)
          .forEach(_ -> held.addAll(state.reloaded(read.field().id())));
    } else if (!(node instanceof Expr.Call call && keepsElements(call))) {
      changed.stream()
          .filter(Site::isStored)
          .forEach(site ->
              List.of("/0", "/1")
                  .forEach(part -> held.addAll(state.reloaded(state.home(site) + part))));
    }
    return taken.stream().filter(Site::isStored).anyMatch(site -> isInside(site, held));
  }

  private boolean isInside(Site reloaded, Set<Site> holders) {
    return Site.closure(holders, holder -> state.reloadedInside(holder).stream())
        .contains(reloaded);
  }
}
