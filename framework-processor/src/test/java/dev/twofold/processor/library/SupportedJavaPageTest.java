package dev.twofold.processor.library;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.processor.internal.script.library.Library;
import dev.twofold.processor.internal.script.library.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/**
 * The manual lists what the table has. Run with {@code -Dtwofold.update=true} to rewrite the list.
 */
class SupportedJavaPageTest {
  private static final String HEAD = "| Class | Members |\n|---|---|\n";

  @Test
  void listsTheMembersOfTheTable() throws IOException {
    Path page = Path.of(System.getProperty("twofold.root"), "docs", "supported-java.md");
    String text = Files.readString(page);
    String expected = text.substring(0, (text + HEAD).indexOf(HEAD)) + HEAD + members();
    if (Boolean.getBoolean("twofold.update")) {
      Files.writeString(page, expected);
    }
    assertThat(Files.readString(page)).as("run with -Dtwofold.update=true").isEqualTo(expected);
  }

  private static String members() {
    Map<String, Set<String>> namesByOwner =
        Library.get().rows().stream()
            .filter(row -> !row.isRefusal() && row.owner().startsWith("java."))
            .collect(
                groupingBy(
                    Row::owner, TreeMap::new, mapping(Row::name, toCollection(TreeSet::new))));
    // The frontend takes a format apart itself, so these two have no row.
    namesByOwner.get("java.lang.String").addAll(Set.of("format", "formatted"));
    return namesByOwner.entrySet().stream()
        .map(it ->
            "| `"
                + it.getKey().replaceFirst("^[a-z.]+", "")
                + "` | `"
                + String.join("`, `", it.getValue())
                + "` |\n")
        .collect(joining());
  }
}
