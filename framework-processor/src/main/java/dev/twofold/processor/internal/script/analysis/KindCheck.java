package dev.twofold.processor.internal.script.analysis;

import static java.util.stream.Collectors.joining;

import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Kind;
import dev.twofold.processor.internal.script.tree.Kinds;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.ShapeWalk.Slot;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.script.tree.Variable;
import dev.twofold.processor.internal.shape.Container;
import dev.twofold.processor.internal.shape.Shape;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what each collection in the state reloads as, from the collections that are put there.
 */
final class KindCheck {
  private final StateGraph state;
  private final Findings findings;
  private final Set<Node> initialisers;

  /**
   * @param initialisers the code that the JVM can run again to find a comparator
   */
  KindCheck(StateGraph state, Findings findings, Set<Node> initialisers) {
    this.state = state;
    this.findings = findings;
    this.initialisers = initialisers;
  }

  void run() {
    for (Slot slot : state.slots()) {
      if (slot.shape() instanceof Shape.Sequence sequence) {
        decide(slot.name(), sequence.container());
      } else if (slot.shape() instanceof Shape.MapShape map) {
        decide(slot.name(), map.container());
      }
    }
  }

  private void decide(String slot, Container container) {
    List<Site> made = state.madeFor(slot).stream().filter(site -> !site.has("readOnly")).toList();
    Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    made.forEach(site -> kinds.addAll(site.kinds()));
    kinds.remove(Kind.PLAIN);
    boolean isKeyed = container.isSet() || container.isMap();
    Site set = made.stream().filter(Site::isSet).findFirst().orElse(null);
    if (!isKeyed && set != null) {
      findings.report(
          set.origin,
          Message.MIXED_KINDS,
          StateGraph.describe(slot),
          "a set, which would reload as a list");
    }
    if (!isKeyed) {
      kinds.retainAll(Set.of(Kind.LINKED_LIST, Kind.ARRAY_DEQUE));
    }
    Kind kind = kinds.size() == 1 ? kinds.iterator().next() : fallback(container, kinds.isEmpty());
    boolean hasComparator = made.stream().anyMatch(site -> comparator(site) != null);
    if (kinds.size() > 1 && (container.isSet() || hasComparator)) {
      String names =
          kinds.stream().map(it -> it.name().toLowerCase(Locale.ROOT)).collect(joining(" and "));
      Site latest =
          made.stream()
              .min(Comparator.comparing(site -> initialisers.contains(site.origin)))
              .orElseThrow();
      findings.report(latest.origin, Message.MIXED_KINDS, StateGraph.describe(slot), names);
    } else if (hasComparator) {
      keepComparator(slot, made);
    } else {
      made.stream()
          .map(KindCheck::enumOrder)
          .filter(Objects::nonNull)
          .findFirst()
          .ifPresent(order -> findings.comparators.put(slot, order));
    }
    state.reloaded(slot).forEach(site -> site.kind = kind);
    if (kind != Kind.PLAIN) {
      findings.kinds.put(slot, kind);
    }
  }

  private static Kind fallback(Container container, boolean hasNoEvidence) {
    boolean isOpen = container == Container.MAP || container == Container.SET;
    if (isOpen) {
      return Kind.HASH;
    }
    return hasNoEvidence || container != Container.DEQUE
        ? Kinds.ofEvent(container)
        : Kind.LINKED_LIST;
  }

  private void keepComparator(String slot, List<Site> made) {
    List<Site> deciding =
        made.stream().filter(site -> site.kind == Kind.SORTED && !site.has("keepsOrder")).toList();
    Site first =
        deciding.stream()
            .filter(site -> initialisers.contains(site.origin))
            .findFirst()
            .orElse(null);
    Expr comparator = first == null ? null : comparator(first);
    if (comparator == null
        || slot.contains("/")
        || hasFreeVariable(comparator)
        || deciding.stream()
            .map(KindCheck::comparator)
            .anyMatch(it -> it == null || !isAlike(it, comparator))) {
      findings.report(
          deciding.get(deciding.size() - 1).origin,
          Message.COMPARATOR_LOST,
          StateGraph.describe(slot));
    } else {
      findings.comparators.put(slot, comparator);
    }
  }

  private static @Nullable Expr comparator(Site site) {
    return site.origin instanceof Expr.Call call && call.row().signature().equals("new(Comparator)")
        ? call.operands().get(0)
        : null;
  }

  /** An EnumSet or an EnumMap answers a question about null, where a tree throws. */
  private static @Nullable Expr enumOrder(Site site) {
    if (!(site.origin instanceof Expr.Call call && call.template().contains("$enumOrder("))) {
      return null;
    }
    return call.operands().stream()
        .filter(it ->
            it instanceof Expr.Derived derived
                && derived.function() instanceof Expr.Lambda compare
                && compare.parameters().size() == 2)
        .map(compare -> Expr.Intrinsic.of(Type.OPAQUE, "$enumOrder({0})", compare))
        .findFirst()
        .orElse(null);
  }

  /** Compares code apart from its variables, which differ each time that it is written. */
  private static boolean isAlike(Node a, Node b) {
    List<Node> ours = a.children();
    List<Node> theirs = b.children();
    return detail(a).equals(detail(b))
        && ours.size() == theirs.size()
        && IntStream.range(0, ours.size()).allMatch(i -> isAlike(ours.get(i), theirs.get(i)));
  }

  private static Object detail(Node node) {
    return switch (node) {
      case Expr.Local local -> local.variable().name();
      case Expr.Call call -> call.row();
      case Expr.Invoke invoke -> invoke.method();
      case Expr.FieldRead read -> read.field();
      case Expr.Binary binary -> binary.operator();
      default -> node.children().isEmpty() ? node : node.getClass();
    };
  }

  private static boolean hasFreeVariable(Expr expr) {
    Set<Variable> declared = Variables.declaredIn(expr);
    return expr.contains(
        node -> node instanceof Expr.Local local && !declared.contains(local.variable()));
  }
}
