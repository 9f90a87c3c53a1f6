package dev.twofold.runtime.spi;

import java.util.List;

/**
 * A projection's source, as its annotation spells it.
 *
 * @param kind which annotation it is
 * @param names its streams, where {@code $ce-x} and {@code $et-T} stay as written, or categories
 */
public record Selector(Kind kind, List<String> names) {
  /** The source annotations. */
  public enum Kind {
    ALL,
    STREAMS,
    CATEGORIES
  }

  /** Copies the names. */
  public Selector {
    names = List.copyOf(names);
  }

  /** Selects every stream whose name does not start with {@code $}. */
  public static Selector all() {
    return new Selector(Kind.ALL, List.of());
  }

  /** Selects streams by name. */
  public static Selector streams(String... names) {
    return new Selector(Kind.STREAMS, List.of(names));
  }

  /** Selects the streams that start with one of these names and a dash. */
  public static Selector categories(String... names) {
    return new Selector(Kind.CATEGORIES, List.of(names));
  }
}
