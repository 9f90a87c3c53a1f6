package dev.twofold.processor.internal.script.library;

import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Pairs of calls, one on the result of the other, that a single helper does faster. */
public final class Shortcuts {
  private static final Map<List<String>, String> TEMPLATES = read();

  private Shortcuts() {}

  /** Returns a template for the operands of the first call, then the arguments of the second. */
  public static Optional<String> of(String first, String second) {
    return Optional.ofNullable(TEMPLATES.get(List.of(first, second)));
  }

  private static Map<List<String>, String> read() {
    Map<List<String>, String> templates = new HashMap<>();
    for (String line : Resources.lines("library/shortcuts")) {
      if (!line.isBlank() && !line.startsWith("#")) {
        List<String> parts = Splitter.onPattern(" then | = ").splitToList(line);
        templates.put(parts.subList(0, 2), parts.get(2));
      }
    }
    return templates;
  }
}
