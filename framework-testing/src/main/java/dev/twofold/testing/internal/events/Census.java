package dev.twofold.testing.internal.events;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** Counts events by category and by type, to show why a projection handled none. */
public final class Census {
  private static final int MAX_COUNTED = 10_000;
  private static final int MAX_SHOWN = 8;

  private final Multiset<String> categories = LinkedHashMultiset.create();
  private final Multiset<String> types = LinkedHashMultiset.create();

  /** A category's only stream, or a pattern once it has several. */
  private final Map<String, String> labels = new HashMap<>();

  /** Counts an event. */
  public void add(SourceEvent event) {
    String stream = event.streamId();
    int dash = stream.indexOf('-');
    String category = dash < 0 ? stream : stream.substring(0, dash + 1) + "*";
    if (count(categories, category)) {
      labels.merge(category, stream, (known, next) -> known.equals(next) ? known : category);
    }
    count(types, event.eventType());
  }

  private static boolean count(Multiset<String> counts, String name) {
    return (counts.elementSet().size() < MAX_COUNTED || counts.contains(name)) && counts.add(name);
  }

  /** Returns a sentence that names the commonest streams and types. */
  public String describe() {
    return types.isEmpty()
        ? "There are no events."
        : "The events are in the streams %s, and have the types %s."
            .formatted(
                commonest(categories, category -> labels.getOrDefault(category, category)),
                commonest(types, type -> type));
  }

  private static String commonest(Multiset<String> counts, UnaryOperator<String> label) {
    return Multisets.copyHighestCountFirst(counts).entrySet().stream()
            .limit(MAX_SHOWN)
            .map(entry -> label.apply(entry.getElement()) + " (" + entry.getCount() + ")")
            .collect(joining(", "))
        + (counts.elementSet().size() > MAX_SHOWN ? " and others" : "");
  }

  /** Returns a clause such as "handles Added in the category cart". */
  public static String interestOf(ProjectionDefinition<?> projection) {
    return "handles "
        + (projection.handlesAny() ? "every type" : list(new TreeSet<>(projection.handledTypes())))
        + " in "
        + sourceOf(projection);
  }

  /** Returns words such as "the category cart". */
  public static String sourceOf(ProjectionDefinition<?> projection) {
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
