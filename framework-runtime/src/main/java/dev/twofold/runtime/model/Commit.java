package dev.twofold.runtime.model;

import java.util.List;

/**
 * Changes to a read model that readers can now see.
 *
 * @param position the new checkpoint
 * @param changed the partitions that were written
 * @param removed the partitions that were dropped
 */
public record Commit(
    String projection, Position position, List<String> changed, List<String> removed) {}
