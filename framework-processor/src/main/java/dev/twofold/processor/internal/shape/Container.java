package dev.twofold.processor.internal.shape;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a collection's declared type says about its implementation. */
public enum Container {
  ARRAY,
  LIST("List", "Collection", "SequencedCollection", "ArrayList"),
  LINKED_LIST("LinkedList"),
  DEQUE("Deque", "Queue"),
  ARRAY_DEQUE("ArrayDeque"),
  SET("Set"),
  HASH_SET("HashSet"),
  LINKED_SET("LinkedHashSet", "SequencedSet"),
  SORTED_SET("TreeSet", "SortedSet", "NavigableSet"),
  ENUM_SET("EnumSet"),
  MAP("Map"),
  HASH_MAP("HashMap"),
  LINKED_MAP("LinkedHashMap", "SequencedMap"),
  SORTED_MAP("TreeMap", "SortedMap", "NavigableMap"),
  ENUM_MAP("EnumMap");

  @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
  private final List<String> classNames;

  Container(String... simpleNames) {
    this.classNames = Stream.of(simpleNames).map(name -> "java.util." + name).toList();
  }

  /** Returns whether this is a kind of set. */
  public boolean isSet() {
    return name().endsWith("SET");
  }

  /** Returns whether this is a kind of map. */
  public boolean isMap() {
    return name().endsWith("MAP");
  }

  static Optional<Container> of(String className) {
    return Stream.of(values()).filter(kind -> kind.classNames.contains(className)).findFirst();
  }
}
