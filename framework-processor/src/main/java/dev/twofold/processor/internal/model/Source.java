package dev.twofold.processor.internal.model;

import java.util.List;

/**
 * What a projection reads.
 *
 * @param names distinct streams, where {@code $ce-x} and {@code $et-T} stay as written, or
 *     categories
 */
public record Source(Kind kind, List<String> names) {
  /** The source annotations. */
  public enum Kind {
    ALL,
    STREAMS,
    CATEGORIES
  }
}
