package dev.twofold.runtime.codec;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the class of a collection that is read from JSON. */
@SuppressWarnings("JdkObsolete") // The user chooses the classes.
final class Implementations {
  private static final Map<String, List<Supplier<Object>>> BY_KIND =
      Map.of(
          "HASH", List.of(HashSet::new, HashMap::new),
          "LINKED", List.of(LinkedHashSet::new, LinkedHashMap::new),
          "SORTED", List.of(TreeSet::new, TreeMap::new),
          "LINKED_LIST", List.of(LinkedList::new),
          "ARRAY_DEQUE", List.of(ArrayDeque::new));

  /** Those that keep the stored order come first. */
  private static final List<Supplier<Object>> DEFAULTS =
      List.of(
          ArrayList::new,
          LinkedHashSet::new,
          LinkedHashMap::new,
          LinkedList::new,
          ArrayDeque::new,
          TreeSet::new,
          TreeMap::new);

  private Implementations() {}

  /** Returns what makes empty collections of a declared type, and of a kind if that fits it. */
  static Supplier<Object> of(Class<?> declared, @Nullable String kind) {
    List<Supplier<Object>> wanted =
        kind == null ? List.of() : BY_KIND.getOrDefault(kind, List.of());
    return Stream.concat(wanted.stream(), DEFAULTS.stream())
        .filter(candidate -> declared.isInstance(candidate.get()))
        .findFirst()
        .orElseThrow(
            () -> new IllegalArgumentException(declared.getName() + " cannot be read from JSON"));
  }

  /**
   * Returns an empty collection that behaves as the model does, with its comparator; or null if the
   * model, like {@code List.of()}, says nothing about what handlers put in its place.
   */
  static @Nullable Object emptyLike(@Nullable Object model) {
    Object copy = model == null ? null : copy(model);
    if (copy instanceof Collection<?> collection) {
      collection.clear();
    } else if (copy instanceof Map<?, ?> map) {
      map.clear();
    }
    return copy;
  }

  /** Cloning keeps a subclass, and a linked map's access order. */
  private static @Nullable Object copy(Object model) {
    return switch (model) {
      case ArrayList<?> list -> list.clone();
      case HashMap<?, ?> map -> map.clone();
      case HashSet<?> set -> set.clone();
      case ConcurrentSkipListMap<?, ?> map -> map.clone();
      case ConcurrentSkipListSet<?> set -> set.clone();
      case SortedMap<?, ?> map -> new TreeMap<>(map.comparator());
      case SortedSet<?> set -> new TreeSet<>(set.comparator());
      case LinkedList<?> list -> list.clone();
      case ArrayDeque<?> _ -> new ArrayDeque<>();
      case PriorityQueue<?> queue -> new PriorityQueue<>(queue.comparator());
      case EnumMap<?, ?> map -> map.clone();
      case EnumSet<?> set -> set.clone();
      case ConcurrentHashMap<?, ?> _ -> new ConcurrentHashMap<>();
      default -> null;
    };
  }
}
