package dev.twofold.processor.internal.script.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.library.Row;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Kind;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.ShapeWalk.Slot;
import dev.twofold.processor.internal.script.tree.Stmt;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks each change against what it may change: constants, unmodifiable collections and views. */
final class MutationCheck {
  private final CodeIndex code;
  private final Flows flows;
  private final StateGraph state;
  private final Findings findings;
  private final IdentityHashMap<Node, Set<Site>> changes = new IdentityHashMap<>();

  MutationCheck(CodeIndex code, Flows flows, StateGraph state, Findings findings) {
    this.code = code;
    this.flows = flows;
    this.state = state;
    this.findings = findings;
    flows.mutations.forEach(it -> changes.put(it.node(), Site.withBases(it.targets())));
  }

  void run() {
    flows.mutations.forEach(this::check);
    code.all(Stmt.ForEach.class).forEach(this::guard);
    code.all(Stmt.Block.class).forEach(this::checkViews);
    code.all(Stmt.Declare.class).forEach(this::checkStream);
    code.all(Expr.Call.class).forEach(this::describeReceiver);
    checkStoredViews();
  }

  /** Returns the objects that a node changes, if it changes any. */
  Set<Site> changedBy(Node node) {
    return changes.getOrDefault(node, Set.of());
  }

  Set<Site> changed() {
    return changes.values().stream().flatMap(Set::stream).collect(toSet());
  }

  private void check(Flows.Mutation mutation) {
    Node node = mutation.node();
    Row row = node instanceof Expr.Call call ? call.row() : null;
    for (Site site : changedBy(node)) {
      if (site.isStored()) {
        checkReloaded(node, state.home(site), row);
      } else if (site.has("readOnly")
          || (site.has("fixed") && row != null && !row.has("keepsSize"))) {
        findings.report(node, Message.IMMUTABLE_CHANGED, "a view from " + name(site));
      } else if (site.has("immutable") && mutation.targets().contains(site)) {
        findings.add(requireNonNull(site.origin), Need.FREEZE);
        findings.add(node, Need.CHECK_MUTABLE);
      } else if (site.has("immutable")) {
        findings.report(node, Message.IMMUTABLE_CHANGED, "the result of " + name(site));
      } else if (site.has("view") && row != null) {
        makeLive(site);
        boolean isCursor =
            site.type.is("java.util.Iterator") || site.type.is("java.util.Map$Entry");
        if (!row.has("removes") && !isCursor) {
          findings.report(
              node,
              Message.UNSUPPORTED_SYNTAX,
              row.name() + " on a view from " + name(site),
              "Change the collection itself, or a copy.");
        }
      }
    }
  }

  /** A reload makes a collection modifiable, so whether Java throws would depend on it. */
  private void checkReloaded(Node node, String slot, @Nullable Row row) {
    boolean keepsSize = row == null || row.has("keepsSize");
    if (state.madeFor(slot).stream()
        .anyMatch(
            it -> it.has("immutable") || it.has("readOnly") || (it.has("fixed") && !keepsSize))) {
      findings.report(node, Message.IMMUTABLE_CHANGED, StateGraph.describe(slot));
    } else if (slot.endsWith("/0")
        && state.reloaded(slot.substring(0, slot.length() - 2)).stream().anyMatch(Site::isSet)) {
      findings.report(node, Message.MEMBER_CHANGED);
    }
  }

  private void guard(Stmt.ForEach loop) {
    Set<Site> iterated = Site.withBases(flows.of(loop.source()));
    boolean mayResize =
        code.reach(loop.body()).stream()
            .anyMatch(node ->
                node instanceof Expr.Call call
                    && !(call.row().has("keepsSize") && call.row().name().equals("setValue"))
                    && !Collections.disjoint(changedBy(node), iterated));
    if (mayResize && !loop.source().type().isArray()) {
      findings.add(loop, Need.GUARD);
      iterated.stream().filter(site -> site.has("view")).forEach(this::makeLive);
      if (isList(loop.source())) {
        findings.add(loop, Need.LIST);
      }
    }
  }

  private void makeLive(Site view) {
    if (view.origin instanceof Expr.Call call && call.template().contains("{?live}")) {
      findings.add(call, Need.LIVE);
      findings.use("views");
    }
  }

  /** A view is a snapshot, which is only right until its collection changes. */
  private void checkViews(Stmt.Block block) {
    List<Stmt> statements = block.statements();
    for (int i = 0; i < statements.size(); i++) {
      if (statements.get(i) instanceof Stmt.Declare declare
          && declare.value() != null
          && isSnapshot(declare.value())) {
        Set<Site> views = flows.of(declare.value());
        Set<Site> bases = Sets.difference(Site.withBases(views), views);
        boolean isStale = false;
        for (Stmt later : statements.subList(i + 1, statements.size())) {
          List<Node> nodes = code.reach(later);
          boolean repeats = nodes.stream().anyMatch(it -> it instanceof Stmt.Loop);
          boolean changesBase =
              nodes.stream()
                  .map(this::changedBy)
                  .anyMatch(
                      it -> !Collections.disjoint(it, bases) && Collections.disjoint(it, views));
          if ((isStale || (changesBase && repeats))
              && Variables.mentions(later, declare.variable())) {
            findings.report(later, Message.STALE_VIEW);
          }
          isStale |= changesBase;
        }
      }
    }
  }

  /** Java throws when a stream is used again, and a script's streams do not know that they were. */
  @SuppressWarnings("ReferenceEquality") // Equal nodes may stand in different places.
  private void checkStream(Stmt.Declare declare) {
    Node block = code.parent(declare);
    Expr stream = declare.variable().read();
    if (block == null
        || !stream.type().is("java.util.stream.BaseStream")
        || block.contains(
            it -> it instanceof Expr.Assign assign && assign.target().equals(stream))) {
      return;
    }
    code.reach(block).stream()
        .filter(stream::equals)
        .filter(use ->
            code.ancestors(use).stream()
                .takeWhile(it -> it != block)
                .noneMatch(it ->
                    it instanceof Stmt.If
                        || it instanceof Expr.Conditional
                        || it instanceof Stmt.Switch))
        .filter(CodeIndex.identitySet(List.of())::add)
        .skip(1)
        .forEach(use ->
            findings.report(
                use,
                Message.UNSUPPORTED_SYNTAX,
                "using a stream twice, for which Java throws",
                "Make a new stream."));
  }

  private boolean isSnapshot(Expr value) {
    return !value.type().is("java.util.Iterator")
        && flows.of(value).stream().anyMatch(site -> site.has("view"));
  }

  private void checkStoredViews() {
    Set<Site> changed = changed();
    for (Slot slot : state.slots()) {
      for (Site view : state.occupants(slot.name())) {
        Set<Site> bases = Site.withBases(view.bases);
        boolean followsState =
            bases.stream()
                .flatMap(base -> state.places(base).stream())
                .anyMatch(place -> !Collections.disjoint(state.reloaded(place), changed));
        if (view.has("view")
            && (followsState || !Collections.disjoint(state.reloaded(slot.name()), changed))) {
          findings.report(view.origin, Message.STALE_VIEW);
        }
      }
    }
  }

  private static boolean isRange(@Nullable Node node) {
    return node instanceof Expr.Call call && call.row().name().matches("(head|tail|sub)(Map|Set)");
  }

  private void describeReceiver(Expr.Call call) {
    // A snapshot does not know its bounds, and an absent Optional looks like an empty one.
    if (isRange(call)
        && flows.of(call.operands().get(0)).stream().anyMatch(site -> isRange(site.origin))) {
      findings.report(
          call,
          Message.UNSUPPORTED_SYNTAX,
          "a range of a range",
          "Take one subMap or subSet with both bounds.");
    } else if (call.type().isOptional()
        && call.row().has("keyed")
        && call.row().name().equals("get")) {
      findings.report(
          call,
          Message.UNSUPPORTED_SYNTAX,
          "get on a map of Optionals",
          "Use getOrDefault(key, Optional.empty()).");
    }
    if (call.template().contains("{?list}") && isList(call.operands().get(0))) {
      findings.add(call, Need.LIST);
    }
    if (call.template().contains("{?set}")) {
      boolean collects = call.type().is("java.util.stream.Collector");
      Set<Site> sites = collects ? Site.load(flows.of(call), 2) : flows.of(call.operands().get(0));
      Set<Boolean> answers = sites.stream().map(Site::isSet).collect(toSet());
      if (answers.size() > 1) {
        findings.report(
            call,
            Message.UNSUPPORTED_SYNTAX,
            "adding to what may be a list or a set",
            "Declare it as a List or as a Set.");
      } else if (answers.contains(true)) {
        findings.add(call, Need.SET);
      }
    }
    if (call.row().has("element") && !Exprs.isNeverNull(call.operands().get(1))) {
      checkNull(call);
    }
  }

  private void checkNull(Expr.Call call) {
    Predicate<Site> rejects =
        call.row().has("adds")
            ? site -> site.kind == Kind.ARRAY_DEQUE
            : site -> site.has("noNulls") && site.has("immutable");
    Set<Site> sites = flows.of(call.operands().get(0));
    if (!sites.isEmpty() && sites.stream().allMatch(rejects)) {
      findings.add(call, Need.REJECT_NULL);
    } else if (sites.stream()
        .flatMap(
            site -> site.isStored() ? state.madeFor(state.home(site)).stream() : Stream.of(site))
        .anyMatch(rejects)) {
      findings.add(call, Need.LIMIT_NULL);
    }
  }

  private boolean isList(Expr collection) {
    return collection.type().is("java.util.List")
        || flows.of(collection).stream().anyMatch(site -> site.type.is("java.util.List"));
  }

  private static String name(Site site) {
    return site.origin instanceof Expr.Call call ? call.row().name() : site.type.simpleName();
  }
}
