package dev.twofold.runtime.codec;

import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes sure that a state comes back from JSON as it went in: each collection reloads as its own
 * kind, and what JSON would lose is refused.
 */
public final class Slots {
  private final Facts facts;
  private final List<Callable<?>> initialStates;
  private final List<Callable<?>> newObjects;
  private final Map<String, Slot> slots = new ConcurrentHashMap<>();
  private volatile @Nullable Models models;

  /** Empty collections by slot, as {@code @Init} methods and as field initialisers give them. */
  private record Models(Map<String, Object> ofInit, Map<String, Object> ofInitialisers) {}

  /**
   * Creates the slots of a projection.
   *
   * @param initialStates its {@code @Init} methods
   * @param newObjects the constructors of the classes in its state that hold collections
   */
  public Slots(Facts facts, List<Callable<?>> initialStates, List<Callable<?>> newObjects) {
    this.facts = facts;
    this.initialStates = initialStates;
    this.newObjects = newObjects;
  }

  /** Returns the slot of this name, which holds a collection of a declared type. */
  public Slot slot(String name, Class<?> declared) {
    Slot slot = new Slot(name, declared);
    slots.put(name, slot);
    return slot;
  }

  /** Refuses a state that would behave differently once it is reloaded. */
  public void check(Object state) {
    if (!facts.exclusiveSlots().isEmpty()) {
      checkExclusive(state);
    }
    if (facts.checksOrder()) {
      StateWalk.walk(state, this::checkOrder);
    }
  }

  private void checkExclusive(Object state) {
    IdentityHashMap<Object, String> seen = new IdentityHashMap<>();
    StateWalk.walk(
        state,
        (slot, value) -> {
          String other = isMutable(value) ? seen.put(value, slot) : null;
          Set<String> exclusive = facts.exclusiveSlots();
          if (other != null && (exclusive.contains(slot) || exclusive.contains(other))) {
            throw new IllegalStateException(
                "One object is stored twice, in "
                    + other
                    + " and "
                    + slot
                    + ", but would reload as two. Store a copy");
          }
        });
  }

  private static boolean isMutable(Object value) {
    String type = value.getClass().getName();
    return !(value instanceof Record)
        && !type.startsWith("java.util.ImmutableCollections$")
        && !type.startsWith("java.util.Collections$Empty");
  }

  private void checkOrder(String name, Object value) {
    Slot slot = slots.get(name);
    Order order = Order.of(value);
    if (slot != null && order != Order.UNSORTED && order != Order.of(slot.empty(null))) {
      throw new IllegalStateException(
          name
              + " holds a "
              + value.getClass().getSimpleName()
              + " whose order a reload would lose. Keep it in a field whose initialiser is such a"
              + " collection, in a class with a constructor that has no parameters");
    }
  }

  private enum Order {
    UNSORTED,
    NATURAL,
    COMPARATOR;

    static Order of(Object collection) {
      return switch (collection) {
        case SortedMap<?, ?> map -> by(map.comparator());
        case SortedSet<?> set -> by(set.comparator());
        case PriorityQueue<?> queue -> by(queue.comparator());
        default -> UNSORTED;
      };
    }

    private static Order by(@Nullable Comparator<?> comparator) {
      return comparator == null ? NATURAL : COMPARATOR;
    }
  }

  /** Runs the user's code on first use, so that its failure is an event's fault. */
  private Models models() {
    Models known = models;
    if (known == null) {
      known = new Models(learn(initialStates), learn(newObjects));
      models = known;
    }
    return known;
  }

  private static Map<String, Object> learn(List<Callable<?>> sources) {
    Map<String, Object> found = new HashMap<>();
    for (Callable<?> source : sources) {
      try {
        StateWalk.walk(
            source.call(),
            (slot, value) -> found.computeIfAbsent(slot, _ -> Implementations.emptyLike(value)));
      } catch (Exception e) {
        throw Access.rethrow(e);
      }
    }
    return found;
  }

  /** A place in the state that holds a collection. */
  public final class Slot {
    private final String name;
    private final Class<?> declared;
    private final Supplier<Object> fallback;

    private Slot(String name, Class<?> declared) {
      this.name = name;
      this.declared = declared;
      this.fallback = Implementations.of(declared, facts.kind(name));
    }

    /**
     * Returns an empty collection to reload into.
     *
     * @param initial what the field's initialiser gave the object that is being loaded, whose
     *     comparator may refer to that very object
     */
    public Object empty(@Nullable Object initial) {
      Models known = models();
      Object model = known.ofInit().get(name);
      if (model == null) {
        model = initial != null ? initial : known.ofInitialisers().get(name);
      }
      Object empty = Implementations.emptyLike(model);
      return empty != null && declared.isInstance(empty) ? empty : fallback.get();
    }
  }
}
