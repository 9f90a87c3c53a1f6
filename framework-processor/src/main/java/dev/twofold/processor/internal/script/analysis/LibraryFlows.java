package dev.twofold.processor.internal.script.analysis;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.twofold.processor.internal.script.library.Row;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Kind;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/**
 * Follows objects through one call of the library. A generic signature says all that is needed:
 * what goes in as a {@code T} is what can come out as one.
 */
final class LibraryFlows {
  private static final String COLLECTOR = "java.util.stream.Collector";
  private static final int COLLECTED = 2;
  private static final Set<String> MUTABLE_VALUES =
      Set.of(
          "java.lang.StringBuilder",
          "java.util.StringJoiner",
          "java.util.regex.Matcher",
          "java.util.concurrent.atomic.AtomicInteger",
          "java.util.concurrent.atomic.AtomicLong",
          "java.util.concurrent.atomic.AtomicBoolean");
  private static final Map<String, Kind> KINDS =
      Map.of(
          "hash",
          Kind.HASH,
          "linked",
          Kind.LINKED,
          "sorted",
          Kind.SORTED,
          "linkedList",
          Kind.LINKED_LIST,
          "arrayDeque",
          Kind.ARRAY_DEQUE);

  private final Flows flows;
  private final Expr.Call call;
  private final Row row;
  private final Set<Site> orderSources = new LinkedHashSet<>();
  private final Set<Site> produced = new LinkedHashSet<>();
  private final Set<Site> target;

  /** The operand whose objects are being taken in, if they are new to the target. */
  private @Nullable Expr incoming;

  LibraryFlows(Flows flows, Expr.Call call) {
    this.flows = flows;
    this.call = call;
    this.row = call.row();
    this.target =
        call.operands().isEmpty()
            ? Set.of()
            : flows.of(call.operands().get(row.has("copiesArray") ? 2 : 0));
  }

  Set<Site> evaluate() {
    ExecutableElement member = call.member();
    if (member == null) {
      return Set.of();
    }
    if (row.has("mutates") || row.has("copiesArray")) {
      flows.mutations.add(new Flows.Mutation(call, target));
    }
    if (row.has("copiesArray")) {
      flows.store(call, null, Site.load(flows.of(call.operands().get(0)), 0), target, 0);
    } else if (isFunction(call.type()) && !(member.getReturnType() instanceof TypeVariable)) {
      return composite();
    }
    takeOperands(member);
    Set<Site> result = result(member);
    Set<Site> followers =
        row.has("sorts") || row.has("removes") ? Set.of() : row.has("mutates") ? target : produced;
    for (Site follower : followers) {
      orderSources.stream()
          .filter(it -> it != follower)
          .forEach(it -> flows.orderEdges.add(new Flows.OrderEdge(follower, it, call)));
    }
    return result;
  }

  private Set<Site> composite() {
    Site function = flows.site(call, "", call.type());
    for (Expr operand : call.operands()) {
      flows.add(
          function.parts,
          flows.of(operand instanceof Expr.Derived derived ? derived.function() : operand));
    }
    return Set.of(function);
  }

  private void takeOperands(ExecutableElement member) {
    int first = call.hasReceiver() ? 1 : 0;
    if (call.hasReceiver()) {
      List<? extends Element> variables = declaring(member).getTypeParameters();
      for (int i = 0; i < variables.size(); i++) {
        flows.add(channel(variables.get(i)), Site.load(target, i));
      }
      if (!row.has("mutates")) {
        orderSources.addAll(target);
      }
    }
    if (call.type().is(COLLECTOR)) {
      take(argument(member.getReturnType(), 0), collector().slot(0));
      orderSources.add(collector());
    }
    for (int i = 0; i < member.getParameters().size(); i++) {
      Expr operand = call.operands().get(first + i);
      TypeMirror declared = member.getParameters().get(i).asType();
      incoming = row.has("mutates") && first + i > 0 ? operand : null;
      if (incoming != null && first == 0 && Type.of(declared).equals(Type.OBJECT)) {
        flows.store(call, null, flows.of(operand), target, 0);
      }
      take(declared, flows.of(operand));
    }
    incoming = null;
    for (Expr operand : call.operands()) {
      if (operand instanceof Expr.Derived derived) {
        takeDerived(derived);
      }
    }
  }

  private void takeDerived(Expr.Derived derived) {
    Set<Site> values = flows.channel(call, derived.variable());
    if (values.isEmpty()) {
      values = Site.load(target, derived.variable().equals("V") ? 1 : 0);
    }
    flows.invoke(flows.of(derived.function()), List.of(values, values));
    if (derived.function() instanceof Expr.Literal) {
      flows.comparedByIdentity.addAll(values);
    }
  }

  private Set<Site> result(ExecutableElement member) {
    Type type = call.type();
    if (row.has("same")) {
      Site marker = describe(flows.site(call, "", type));
      flows.add(marker.bases, target);
      flows.add(marker.slot(0), Site.load(target, 0));
      produced.add(marker);
      return row.has("fixed") ? Set.of(marker) : Sets.union(target, Set.of(marker));
    } else if (MUTABLE_VALUES.contains(type.name())
        && !(member.getReturnType() instanceof TypeVariable)) {
      return row.has("mutates") ? target : Set.of(flows.site(call, "", type));
    } else if (type.is(COLLECTOR)) {
      flows.add(
          collector().slot(COLLECTED),
          give(argument(member.getReturnType(), COLLECTED), "collected"));
      return Set.of(collector());
    } else if (type.isArray() && !member.getReturnType().toString().endsWith("T[]")) {
      Site copy = flows.site(call, "", type);
      flows.store(call, null, Site.load(target, 0), Set.of(copy), 0);
      produced.add(copy);
      return Set.of(copy);
    }
    boolean creates = member.getKind() == ElementKind.CONSTRUCTOR;
    return give(creates ? declaring(member).asType() : member.getReturnType(), "");
  }

  /** Passes values in as a declared type. */
  private void take(TypeMirror declared, Set<Site> values) {
    TypeMirror mirror = bound(declared);
    Type type = Type.of(mirror);
    if (mirror instanceof TypeVariable variable) {
      flows.add(channel(variable.asElement()), values);
      storeInTarget(variable.asElement(), values);
    } else if (type.is(COLLECTOR)) {
      for (Site collector : List.copyOf(values)) {
        flows.add(collector.slot(0), give(argument(mirror, 0), "input"));
        take(argument(mirror, COLLECTED), collector.slot(COLLECTED));
        orderSources.forEach(
            source -> flows.orderEdges.add(new Flows.OrderEdge(collector, source, call)));
      }
    } else if (type.isContainer()) {
      orderSources.addAll(values);
      for (int i = 0; i < arguments(mirror).size(); i++) {
        take(argument(mirror, i), Site.load(values, i));
      }
    } else if (isFunction(type)) {
      callBack((DeclaredType) mirror, values);
    }
  }

  /** The JDK's functions list their parameters first, and the result, if it is an object, last. */
  private void callBack(DeclaredType function, Set<Site> functions) {
    String name = function.asElement().getSimpleName().toString();
    List<TypeMirror> variables = new ArrayList<>(function.getTypeArguments());
    boolean returnsObject =
        !variables.isEmpty() && name.matches("(?!To).*(Function|Supplier|Operator)");
    TypeMirror result = returnsObject ? variables.get(variables.size() - 1) : null;
    if (returnsObject && !name.endsWith("Operator")) {
      variables.remove(variables.size() - 1);
    }
    List<Set<Site>> arguments = new ArrayList<>();
    for (int i = 0; i < 2 && !variables.isEmpty(); i++) {
      arguments.add(give(variables.get(Math.min(i, variables.size() - 1)), "argument" + i));
    }
    Set<Site> returned = flows.invoke(functions, arguments);
    if (result != null) {
      take(result, returned);
    }
  }

  private void storeInTarget(Element variable, Set<Site> values) {
    Expr operand = incoming;
    if (operand != null) {
      int index = call.hasReceiver() && variable.getSimpleName().contentEquals("V") ? 1 : 0;
      Set<Site> holders = Site.withBases(target);
      boolean isWhole = operand.type().isContainer() && !flows.of(operand).containsAll(values);
      flows.store(call, isWhole ? null : operand, values, holders, index);
    }
  }

  /** Returns the values that come out as a declared type, making the containers that it names. */
  private Set<Site> give(TypeMirror declared, String part) {
    TypeMirror mirror = bound(declared);
    if (mirror instanceof TypeVariable variable) {
      Set<Site> values = Set.copyOf(channel(variable.asElement()));
      // As in toCollection, where the supplier's collection is filled.
      if (part.equals("collected") && Type.of(variable.getUpperBound()).isContainer()) {
        fill(values, variable.getUpperBound(), part);
      }
      return values;
    }
    Type type = Type.of(mirror);
    if (!type.isContainer()) {
      return Set.of();
    }
    Site site = flows.site(call, part, part.isEmpty() ? call.type() : type);
    if (part.equals("collected") && (site.isMap() || site.isSet())) {
      site.kind = Kind.HASH;
    }
    if (part.isEmpty() || part.equals("collected")) {
      describe(site);
    }
    if (row.has("view")) {
      flows.add(site.bases, target);
    }
    fill(Set.of(site), mirror, part);
    return Set.of(site);
  }

  private void fill(Set<Site> containers, TypeMirror declared, String part) {
    produced.addAll(containers);
    for (int i = 0; i < arguments(declared).size(); i++) {
      flows.store(call, null, give(argument(declared, i), part + "/" + i), containers, i);
    }
  }

  private Site describe(Site site) {
    site.flags.addAll(row.flags().keySet());
    KINDS.forEach((flag, kind) -> site.kind = row.has(flag) ? kind : site.kind);
    return site;
  }

  private Site collector() {
    return flows.site(call, "", call.type());
  }

  private Set<Site> channel(Element variable) {
    return flows.channel(call, variable.getSimpleName().toString());
  }

  private static TypeElement declaring(ExecutableElement member) {
    return (TypeElement) requireNonNull(member.getEnclosingElement());
  }

  private static TypeMirror bound(TypeMirror mirror) {
    if (mirror instanceof WildcardType wildcard) {
      return Stream.of(wildcard.getExtendsBound(), wildcard.getSuperBound())
          .filter(Objects::nonNull)
          .findFirst()
          .orElse(mirror);
    }
    return mirror;
  }

  private static List<? extends TypeMirror> arguments(TypeMirror container) {
    if (container instanceof ArrayType array) {
      return List.of(array.getComponentType());
    }
    return container instanceof DeclaredType declared ? declared.getTypeArguments() : List.of();
  }

  private static TypeMirror argument(TypeMirror container, int index) {
    return arguments(container).get(index);
  }

  private static boolean isFunction(Type type) {
    return type.name().startsWith("java.util.function.")
        || type.name().equals("java.util.Comparator");
  }
}
