package dev.twofold.conformance.fuzz;

import static java.util.Objects.requireNonNull;

import dev.twofold.conformance.TestResources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The templates in {@code grammar.txt}, by section. A template occurs as often as its weight. */
final class Grammar {
  private static final Pattern LINE = Pattern.compile("(?:(\\d+): )?(.+)");
  private static final Map<String, List<String>> SECTIONS =
      parse(TestResources.read(Grammar.class, "grammar.txt"));

  private Grammar() {}

  static List<String> section(String name) {
    return requireNonNull(SECTIONS.get(name), name);
  }

  private static Map<String, List<String>> parse(String text) {
    Map<String, List<String>> sections = new HashMap<>();
    List<String> current = new ArrayList<>();
    for (String line :
        text.lines().filter(each -> !each.isBlank() && !each.startsWith("//")).toList()) {
      Matcher parts = LINE.matcher(line);
      if (line.startsWith("[")) {
        current = new ArrayList<>();
        sections.put(line.substring(1, line.length() - 1), current);
      } else if (parts.matches()) {
        current.addAll(
            Collections.nCopies(
                parts.group(1) == null ? 1 : Integer.parseInt(parts.group(1)), parts.group(2)));
      }
    }
    return sections;
  }
}
