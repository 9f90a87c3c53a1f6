package dev.twofold.processor.internal.compiler;

import dev.twofold.processor.internal.model.BodyFacts.Kind;
import dev.twofold.processor.internal.model.StateLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.Types;

/**
 * Tells what the collections of a JVM-only projection reload as, where no initialiser does. If all
 * the collections that its code creates for a slot's type are of one kind, the slot has that kind.
 */
final class CollectionKinds {
  private static final Map<String, Kind> KINDS =
      Map.of(
          "java.util.HashMap", Kind.HASH,
          "java.util.HashSet", Kind.HASH,
          "java.util.LinkedHashMap", Kind.LINKED,
          "java.util.LinkedHashSet", Kind.LINKED,
          "java.util.TreeMap", Kind.SORTED,
          "java.util.TreeSet", Kind.SORTED,
          "java.util.LinkedList", Kind.LINKED_LIST,
          "java.util.ArrayDeque", Kind.ARRAY_DEQUE);

  private final Types types;
  private final List<DeclaredType> created;

  CollectionKinds(Types types, List<DeclaredType> created) {
    this.types = types;
    this.created = created;
  }

  Map<String, Kind> of(StateLayout layout) {
    Map<String, Kind> kinds = new HashMap<>();
    layout
        .collections()
        .forEach((slot, shape) -> {
          List<Optional<Kind>> candidates =
              created.stream()
                  .filter(type -> types.isAssignable(type, shape.type()))
                  .map(type -> Optional.ofNullable(KINDS.get(name(type))))
                  .distinct()
                  .toList();
          if (candidates.size() == 1) {
            candidates.getFirst().ifPresent(kind -> kinds.put(slot, kind));
          }
        });
    return kinds;
  }

  boolean anySorted() {
    return created.stream()
        .map(CollectionKinds::name)
        .anyMatch(name -> KINDS.get(name) == Kind.SORTED || name.equals("java.util.PriorityQueue"));
  }

  private static String name(DeclaredType type) {
    return ((TypeElement) type.asElement()).getQualifiedName().toString();
  }
}
