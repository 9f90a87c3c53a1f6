package dev.twofold.processor.internal.model;

import dev.twofold.processor.internal.shape.Property;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What only the bodies of a projection's methods can tell. The JVM handler obeys these facts, so
 * that it checks and keeps just what the script does.
 *
 * <p>A slot is {@link Property#slot()}, followed by {@code /0} for an element and {@code /1} for a
 * map's value, repeatedly.
 *
 * @param readFields the slots of event and metadata fields that are decoded; null for all
 * @param kinds what the collection in a slot of the state reloads as
 * @param exclusiveSlots slots whose objects are checked to occur only once in the state
 * @param reloadEachEvent whether the state is written and read back after each event
 * @param emits whether a handler emits events or links
 * @param formatsDigits whether a number is formatted in the default locale, whose digits the script
 *     takes to be ASCII
 */
public record BodyFacts(
    @Nullable Set<String> readFields,
    Map<String, Kind> kinds,
    Set<String> exclusiveSlots,
    boolean reloadEachEvent,
    boolean emits,
    boolean formatsDigits) {

  /** The facts of bodies that nothing is known about. */
  public static final BodyFacts UNKNOWN =
      new BodyFacts(null, Map.of(), Set.of(), false, false, false);

  /** The implementation of a collection. */
  public enum Kind {
    HASH,
    LINKED,
    SORTED,
    LINKED_LIST,
    ARRAY_DEQUE
  }
}
