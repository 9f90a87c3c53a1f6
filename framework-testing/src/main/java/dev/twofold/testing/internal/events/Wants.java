package dev.twofold.testing.internal.events;

import dev.twofold.runtime.spi.ProjectionDefinition;
import java.util.Collection;
import java.util.TreeSet;

/** Puts into words which events a projection asks for. */
public final class Wants {
  private Wants() {}

  /** Returns a clause such as "handles Added in the category cart". */
  public static String of(ProjectionDefinition<?> projection) {
    return "handles "
        + (projection.handlesAny() ? "every type" : list(new TreeSet<>(projection.handledTypes())))
        + " in "
        + source(projection);
  }

  /** Returns words such as "the category cart". */
  public static String source(ProjectionDefinition<?> projection) {
    Collection<String> names = projection.selector().names();
    return switch (projection.selector().kind()) {
      case ALL -> "all streams";
      case STREAMS -> (names.size() == 1 ? "the stream " : "the streams ") + list(names);
      case CATEGORIES -> (names.size() == 1 ? "the category " : "the categories ") + list(names);
    };
  }

  private static String list(Collection<String> names) {
    return names.isEmpty() ? "only deletions" : String.join(", ", names);
  }
}
