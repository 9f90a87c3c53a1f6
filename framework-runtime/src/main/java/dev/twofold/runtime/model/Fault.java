package dev.twofold.runtime.model;

import org.jspecify.annotations.Nullable;

/**
 * An event that could not be handled.
 *
 * @param partition its partition, or null if finding the key is what failed
 * @param message the cause
 */
public record Fault(
    Position position,
    String streamId,
    long sequenceNumber,
    String eventType,
    @Nullable String partition,
    String message) {
  @Override
  public String toString() {
    boolean ownKey = partition != null && !partition.isEmpty() && !partition.equals(streamId);
    return "event "
        + sequenceNumber
        + "@"
        + streamId
        + " ("
        + eventType
        + ", position "
        + position
        + (ownKey ? ", partition " + partition : "")
        + "): "
        + message;
  }
}
