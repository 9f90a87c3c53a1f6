package dev.twofold.runtime.model;

import org.jspecify.annotations.Nullable;

/**
 * An event or a link that a handler emitted.
 *
 * @param data JSON, or {@code NUMBER@STREAM} for a link
 * @param metadata JSON, or null
 */
public record EmittedEvent(
    String streamId, String eventType, String data, @Nullable String metadata) {
  /** The type of a link. */
  public static final String LINK = "$>";

  /** Returns whether this is a link to another event. */
  public boolean isLink() {
    return eventType.equals(LINK);
  }
}
