package dev.twofold.processor.internal.script.tree;

import java.util.Map;
import java.util.Set;

/**
 * What analysis has found about the slots of a state.
 *
 * @param comparators of the sorted collections that do not use the natural order
 * @param exclusiveSlots those whose objects are changed and might be stored twice
 */
public record StateFacts(
    Map<String, Kind> kinds,
    Map<String, Expr> comparators,
    Set<String> exclusiveSlots,
    boolean hasNegativeScales) {}
