package dev.twofold.processor.internal.script.analysis;

import static java.util.stream.Collectors.toSet;

import dev.twofold.processor.internal.script.tree.Kind;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stands for all the objects that one expression makes, or that one slot of the state reloads. */
final class Site {
  final Type type;

  /** What makes the objects; null for those that are reloaded. */
  final @Nullable Node origin;

  /** What the objects hold, by field or by the index of a type argument. */
  final Map<Object, Set<Site>> slots = new LinkedHashMap<>();

  /** The collections that a view, an iterator or an entry changes. */
  final Set<Site> bases = new LinkedHashSet<>();

  /** The functions that a function of the library calls. */
  final Set<Site> parts = new LinkedHashSet<>();

  final Set<String> flags = new HashSet<>();
  Kind kind = Kind.PLAIN;

  Site(Type type, @Nullable Node origin) {
    this.type = type;
    this.origin = origin;
  }

  Set<Site> slot(Object key) {
    return slots.computeIfAbsent(key, _ -> new LinkedHashSet<>());
  }

  boolean has(String flag) {
    return flags.contains(flag);
  }

  boolean isStored() {
    return origin == null;
  }

  boolean isSet() {
    return type.is("java.util.Set");
  }

  boolean isMap() {
    return type.is("java.util.Map");
  }

  /** Returns the kinds that decide this collection's order, which for a view are its bases'. */
  Set<Kind> kinds() {
    return withBases(Set.of(this)).stream()
        .filter(it -> it.bases.isEmpty())
        .map(it -> it.kind)
        .collect(toSet());
  }

  static Set<Site> load(Set<Site> holders, Object key) {
    Set<Site> held = new LinkedHashSet<>();
    holders.forEach(holder -> held.addAll(holder.slots.getOrDefault(key, Set.of())));
    return held;
  }

  static Set<Site> withBases(Set<Site> sites) {
    return closure(sites, site -> site.bases.stream());
  }

  static Set<Site> withContents(Set<Site> sites) {
    return closure(sites, site -> site.slots.values().stream().flatMap(Set::stream));
  }

  static Set<Site> closure(Set<Site> start, Function<Site, Stream<Site>> next) {
    Set<Site> found = new LinkedHashSet<>(start);
    Deque<Site> open = new ArrayDeque<>(start);
    while (!open.isEmpty()) {
      next.apply(open.remove()).filter(found::add).forEach(open::add);
    }
    return found;
  }
}
