package dev.twofold.testing.internal.events;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.Sets;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.Selection;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Counts events by category and by type, to show why a projection handled none. */
public final class Census {
  private static final int MAX_COUNTED = 10_000;
  private static final int MAX_SHOWN = 8;

  private final Multiset<String> categories = LinkedHashMultiset.create();
  private final Multiset<String> types = LinkedHashMultiset.create();

  /** A category's only stream, or a pattern once it has several. */
  private final Map<String, String> labels = new HashMap<>();

  private final Set<String> streams = new LinkedHashSet<>();

  /** Counts an event. */
  public void add(SourceEvent event) {
    String stream = event.streamId();
    int dash = stream.indexOf('-');
    String category = dash < 0 ? stream : stream.substring(0, dash + 1) + "*";
    if (count(categories, category)) {
      labels.merge(category, stream, (known, next) -> known.equals(next) ? known : category);
    }
    count(types, event.eventType());
    if (streams.size() < MAX_COUNTED) {
      streams.add(stream);
    }
  }

  private static boolean count(Multiset<String> counts, String name) {
    return (counts.elementSet().size() < MAX_COUNTED || counts.contains(name)) && counts.add(name);
  }

  /**
   * Returns a sentence that names the commonest streams and types.
   *
   * @param origin where the events are from, such as "The file"
   */
  public String describe(String origin) {
    return types.isEmpty()
        ? origin + " holds no events."
        : "%s holds events in the streams %s, with the types %s."
            .formatted(
                origin,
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

  /**
   * Returns a sentence for each name that a projection would take but for its case or a stray
   * character.
   */
  public List<String> nearMisses(ProjectionDefinition<?> projection) {
    Selection source = Selection.of(projection.selector());
    return Stream.of(
            nearMisses(
                "category",
                categoriesOf(categories.elementSet(), "-*"),
                categoriesOf(source.prefixes(), "-")),
            nearMisses("stream", streams, source.streams()),
            nearMisses(
                "type", types.elementSet(), Sets.union(projection.handledTypes(), source.types())))
        .flatMap(Function.identity())
        .toList();
  }

  private static Stream<String> nearMisses(
      String kind, Collection<String> seen, Collection<String> wanted) {
    return seen.stream()
        .filter(name -> !wanted.contains(name))
        .flatMap(name ->
            wanted.stream()
                .filter(right -> bare(right).equalsIgnoreCase(bare(name)))
                .map(right -> describe(kind, name, right)))
        .limit(MAX_SHOWN);
  }

  private static String describe(String kind, String seen, String wanted) {
    return seen.equalsIgnoreCase(wanted)
        ? "The %s %s differs from %s only in case.".formatted(kind, seen, wanted)
        : "The %s \"%s\" is nearly \"%s\", but names must match exactly."
            .formatted(kind, seen, wanted);
  }

  /** Returns a name in its plain letters, without the spaces and full stops that pasting adds. */
  private static String bare(String name) {
    return CharMatcher.whitespace()
        .or(CharMatcher.is('.'))
        .trimFrom(Normalizer.normalize(name, Normalizer.Form.NFKC));
  }

  private static List<String> categoriesOf(Collection<String> patterns, String ending) {
    return patterns.stream()
        .filter(pattern -> pattern.endsWith(ending))
        .map(pattern -> pattern.substring(0, pattern.length() - ending.length()))
        .toList();
  }
}
