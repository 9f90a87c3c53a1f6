package dev.twofold.runtime.model;

import org.jspecify.annotations.Nullable;

/**
 * An event that waits because it, or an earlier one of its partition, failed.
 *
 * @param number its place among the projection's parked events
 * @param cause why it failed, or null if it only waits behind another
 */
public record ParkedEvent(
    long number, String partition, Position position, SourceEvent event, @Nullable String cause) {}
