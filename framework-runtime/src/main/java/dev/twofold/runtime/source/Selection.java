package dev.twofold.runtime.source;

import dev.twofold.runtime.spi.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * A selector with its {@code $ce-} and {@code $et-} names worked out.
 *
 * @param all whether every stream that does not start with {@code $} is selected
 * @param streams streams selected by their whole name
 * @param prefixes streams selected by their start
 * @param types event types that are selected in every stream that does not start with {@code $}
 */
public record Selection(
    boolean all, Set<String> streams, List<String> prefixes, Set<String> types) {
  /** Works out a selector. */
  public static Selection of(Selector selector) {
    Set<String> streams = new TreeSet<>();
    List<String> prefixes = new ArrayList<>();
    Set<String> types = new TreeSet<>();
    for (String name : selector.names()) {
      if (selector.kind() == Selector.Kind.CATEGORIES) {
        prefixes.add(name + "-");
      } else if (name.startsWith("$ce-")) {
        prefixes.add(name.substring("$ce-".length()) + "-");
      } else if (name.startsWith("$et-")) {
        types.add(name.substring("$et-".length()));
      } else {
        streams.add(name);
      }
    }
    return new Selection(
        selector.kind() == Selector.Kind.ALL,
        Set.copyOf(streams),
        List.copyOf(prefixes),
        Set.copyOf(types));
  }

  /** Returns whether an event of this stream and type is selected. */
  public boolean includes(String stream, String type) {
    for (int i = 0; i < prefixes.size(); i++) {
      if (stream.startsWith(prefixes.get(i))) {
        return true;
      }
    }
    return ((all || types.contains(type)) && !stream.startsWith("$")) || streams.contains(stream);
  }
}
