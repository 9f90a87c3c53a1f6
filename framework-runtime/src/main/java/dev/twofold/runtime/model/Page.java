package dev.twofold.runtime.model;

import java.util.Map;
import java.util.Optional;

/**
 * Some partitions, in the order of their keys' code points.
 *
 * @param entries the values by partition
 * @param next what to pass for the next page, unless this is the last
 * @param <T> the value of a partition
 */
public record Page<T>(Map<String, T> entries, Optional<String> next) {}
