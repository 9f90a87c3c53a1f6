package dev.twofold.cli;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.twofold.processor.internal.read.Settings;
import dev.twofold.runtime.model.TwofoldException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A first projection with its test and its fixture, which all pass as they are. */
record Starter(String packageName, String className, String category, String event) {
  static final String SOURCE = "src/main/java";

  private static final Pattern WORD_BREAK = Pattern.compile("[-_ ]+");
  private static final Pattern FIXTURES_HEADER =
      Pattern.compile("(?m)^[ \\t]*\\[[ \\t]*fixtures[ \\t]*].*$");

  /** Returns {@code OrderTotals} for that or for {@code order-totals}. */
  static String className(String name) {
    return Stream.of(WORD_BREAK.split(name, -1))
        .filter(word -> !word.isEmpty())
        .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1))
        .collect(Collectors.joining());
  }

  String name() {
    return Settings.defaultName(className);
  }

  Map<String, String> values() {
    return Map.of(
        "package", packageName,
        "class", className,
        "name", name(),
        "category", category,
        "event", event,
        "fixture", fixture());
  }

  /** Returns the directory of the package below a root of sources. */
  Path in(Path root) {
    return root.resolve(packageName.replace('.', '/'));
  }

  /** Adds the three files to a project, and names the fixture in its config file. */
  void addTo(NewFiles files, Path project) throws IOException {
    files.add(in(project.resolve(SOURCE)).resolve(className + ".java"), "Projection.txt", values());
    files.add(
        in(project.resolve("src/test/java")).resolve(className + "Test.java"),
        "ProjectionTest.txt",
        values());
    files.add(project.resolve(fixture()), "fixture.json", values());
    Path config = project.resolve(ConfigFile.NAME);
    String text =
        Files.exists(config) ? TextFile.read(config) : NewFiles.fill("twofold.toml", values());
    if (!ConfigFile.parse(config, text).fixtures().containsKey(name())) {
      files.set(config, withFixture(config, text));
    }
  }

  private String fixture() {
    return "fixtures/" + name() + ".json";
  }

  /** Edits the text, so that its comments and layout stay. */
  private String withFixture(Path config, String text) {
    String newline = text.contains("\r\n") ? "\r\n" : "\n";
    String entry = name() + " = " + TextNode.valueOf(fixture());
    Matcher header = FIXTURES_HEADER.matcher(text);
    String edited =
        header.find()
            ? text.substring(0, header.end()) + newline + entry + text.substring(header.end())
            : String.join(newline, text.stripTrailing(), "", "[fixtures]", entry, "");
    try {
      ConfigFile.parse(config, edited);
      return edited;
    } catch (TwofoldException clash) {
      throw new TwofoldException(
          config + " must list its fixtures under a line [fixtures]. Nothing was written.", clash);
    }
  }
}
