package dev.twofold.docs;

import static java.util.stream.Collectors.joining;

import dev.twofold.conformance.Checkout;
import dev.twofold.testing.internal.compile.SourceCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The Java blocks of one page, as source files that compile together. */
final class JavaExamples {
  private static final Pattern HEADER_LINE =
      Pattern.compile("^(?:package|import) .*;\n", Pattern.MULTILINE);
  private static final Pattern PUBLIC_TYPE =
      Pattern.compile("^public (?=(?:\\w+ )*(?:class|record|enum|interface) )", Pattern.MULTILINE);
  private static final List<String> IMPLIED_PACKAGES =
      List.of(
          "dev.twofold.annotations",
          "dev.twofold.runtime",
          "com.fasterxml.jackson.annotation",
          "java.math",
          "java.nio.file",
          "java.time",
          "java.util",
          "java.util.regex",
          "java.util.stream");

  private final Path directory;
  private final List<Path> files = new ArrayList<>();
  private final Set<String> types = new HashSet<>();
  private final List<String> mainClasses = new ArrayList<>();

  JavaExamples(Path directory) throws IOException {
    this.directory = Files.createDirectories(directory);
  }

  void add(Block block) throws IOException {
    String name = "Example" + files.size();
    String code = HEADER_LINE.matcher(block.text()).replaceAll("");
    if (block.fence().equals("java members")) {
      code = "@FromAll class " + name + " {\n" + code + "}";
    } else if (block.types().isEmpty()) {
      code = "class " + name + " { void main() throws Exception {\n" + code + "}}";
      if (!block.fence().equals("java no-run")) {
        mainClasses.add("manual." + name);
      }
    }
    types.addAll(block.types());
    String imports =
        Stream.concat(
                IMPLIED_PACKAGES.stream().map(each -> "import " + each + ".*;"),
                block
                    .text()
                    .lines()
                    .filter(line ->
                        line.startsWith("import ") && !line.contains("dev.twofold.examples")))
            .collect(joining(" "));
    // Without `public`, a file may hold several types and have any name.
    files.add(
        Files.writeString(
            directory.resolve(name + ".java"),
            "package manual; " + imports + PUBLIC_TYPE.matcher(code).replaceAll("")));
  }

  /** Adds those of the bundled examples that the page mentions but does not declare itself. */
  void addBundledExamples() throws IOException {
    for (Path example : SourceCompiler.sourcesIn(Checkout.file("examples/src/main/java"))) {
      Block block = new Block("java", Files.readString(example));
      if (!block.types().isEmpty()
          && Collections.disjoint(types, block.types())
          && isMentioned(block.types().get(0))) {
        add(block);
        addBundledExamples();
        return;
      }
    }
  }

  private boolean isMentioned(String type) throws IOException {
    for (Path file : files) {
      if (Pattern.compile("\\b" + type + "\\b").matcher(Files.readString(file)).find()) {
        return true;
      }
    }
    return false;
  }

  boolean isEmpty() {
    return files.isEmpty();
  }

  /** Returns the classes that were made of statements which are meant to run. */
  List<String> mainClasses() {
    return mainClasses;
  }

  Path classes() {
    return directory.resolve("classes");
  }

  SourceCompiler.Result compile() throws IOException {
    return SourceCompiler.compile(files, List.of(), classes());
  }
}
