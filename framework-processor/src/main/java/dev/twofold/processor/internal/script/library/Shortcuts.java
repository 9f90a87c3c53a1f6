package dev.twofold.processor.internal.script.library;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Faster ways to write templates. The file {@code library/shortcuts} gives their syntax. */
public final class Shortcuts {
  private static final Shortcuts INSTANCE = new Shortcuts();

  private final Map<List<String>, String> pairs = new HashMap<>();
  private final Map<String, List<FastPath>> fastPaths = new HashMap<>();

  private record FastPath(List<String> conditions, String template) {
    boolean applies(Predicate<String> holds) {
      return conditions.stream()
          .allMatch(it -> it.startsWith("!") ? !holds.test(it.substring(1)) : holds.test(it));
    }
  }

  private Shortcuts() {
    Resources.lines("library/shortcuts").stream()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .forEach(this::read);
  }

  public static Shortcuts get() {
    return INSTANCE;
  }

  /** Returns a template for the operands of the first call, then the arguments of the second. */
  public Optional<String> joined(String first, String second) {
    return Optional.ofNullable(pairs.get(List.of(first, second)));
  }

  /** Returns the fastest form of a template, given which features and flags hold. */
  public String fastest(String template, Predicate<String> holds) {
    return fastPaths.getOrDefault(template, List.of()).stream()
        .filter(path -> path.applies(holds))
        .map(FastPath::template)
        .findFirst()
        .orElse(template);
  }

  private void read(String line) {
    List<String> sides = Splitter.on(" = ").limit(2).splitToList(line);
    List<String> calls = Splitter.on(" then ").splitToList(sides.getFirst());
    if (calls.size() == 2) {
      pairs.put(calls, sides.getLast());
      return;
    }
    List<String> head = Splitter.onPattern(" if | and ").splitToList(sides.getFirst());
    fastPaths
        .computeIfAbsent(head.getFirst(), _ -> new ArrayList<>())
        .add(new FastPath(head.subList(1, head.size()), sides.getLast()));
  }
}
