package dev.twofold.docs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.Splitter;
import dev.twofold.annotations.Target;
import dev.twofold.cli.Main;
import dev.twofold.conformance.Checkout;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.compare.Comparison;
import dev.twofold.testing.internal.compare.Difference;
import dev.twofold.testing.internal.compare.Verdict;
import dev.twofold.testing.internal.compile.ProjectionLoader;
import dev.twofold.testing.internal.compile.SourceCompiler;
import dev.twofold.testing.internal.host.Documents;
import dev.twofold.testing.internal.host.Fixtures;
import dev.twofold.testing.internal.host.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiles and runs the examples of the manual. A block's fence says what is done with it:
 *
 * <ul>
 *   <li>{@code java}: types are compiled, and statements are also run;
 *   <li>{@code java no-run}: statements that need a server are only compiled;
 *   <li>{@code java members}: fields and methods are compiled inside a projection;
 *   <li>{@code java refused}: the processor must report an error;
 *   <li>{@code json events}: the last projection above runs them on both targets, and they are
 *       saved as {@code events.json};
 *   <li>{@code json output}: what those events must give;
 *   <li>{@code file=PATH} or {@code append=PATH} after the language: saved for later commands;
 *   <li>{@code js from=PATH}: must be part of that file;
 *   <li>{@code console}: each {@code $ ./twofold} line must print what follows it, where {@code …}
 *       stands for any text.
 * </ul>
 */
class ManualTest {
  private static final String PROMPT = "$ ./twofold ";

  private static final String EXCERPT = "js from=";
  private static final Pattern SAVED = Pattern.compile("\\w+ (file|append)=(\\S+)");

  private static final Pattern LINK = Pattern.compile("]\\((?!http)([\\w./-]+)(#[\\w-]+)?\\)");

  @TempDir Path temporary;

  static Stream<String> pages() throws IOException {
    List<String> pages = new ArrayList<>();
    for (String folder : List.of("", "docs/")) {
      try (Stream<Path> files = Files.list(Checkout.file(folder))) {
        files
            .map(file -> folder + file.getFileName())
            .filter(name -> name.endsWith(".md"))
            .forEach(pages::add);
      }
    }
    return pages.stream().sorted();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void examplesWork(String page) throws Exception {
    List<Block> blocks = Block.in(Checkout.file(page));
    Sandbox sandbox = new Sandbox(temporary.resolve("sandbox"));
    JavaExamples examples = new JavaExamples(temporary.resolve("examples"));
    for (Block block : blocks) {
      Matcher saved = SAVED.matcher(block.fence());
      if (saved.matches()) {
        sandbox.save(saved.group(2), block.text(), saved.group(1).equals("append"));
      } else if (block.fence().startsWith(EXCERPT)) {
        assertThat(Checkout.file(block.fence().substring(EXCERPT.length())))
            .content()
            .contains(block.text());
      } else if (block.fence().equals("java refused")) {
        checkRefused(block);
      } else if (block.fence().equals("java") || block.fence().startsWith("java ")) {
        examples.add(block);
      } else if (block.fence().equals("json events")) {
        sandbox.save("events.json", block.text(), false);
      } else if (block.fence().equals("console")) {
        checkSession(block, sandbox);
      }
    }
    if (examples.isEmpty()) {
      return;
    }
    examples.addBundledExamples();
    SourceCompiler.Result result = examples.compile();
    assertThat(result.succeeded()).as("%s compiles: %s", page, result.diagnostics()).isTrue();
    for (String mainClass : examples.mainClasses()) {
      Sandbox.Exit exit = sandbox.java(examples.classes(), mainClass, List.of());
      assertThat(exit.status()).as("%s in %s: %s", mainClass, page, exit.err()).isZero();
    }
    try (ProjectionLoader loader = ProjectionLoader.of(List.of(examples.classes()))) {
      checkEvents(blocks, loader.projections());
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadToFiles(String page) throws IOException {
    Path file = Checkout.file(page);
    assertThat(LINK.matcher(Files.readString(file)).results().map(link -> link.group(1)))
        .allSatisfy(target -> assertThat(file.resolveSibling(target)).exists());
  }

  private void checkRefused(Block block) throws IOException {
    JavaExamples example = new JavaExamples(Files.createTempDirectory(temporary, "refused"));
    example.add(block.types().isEmpty() ? new Block("java members", block.text()) : block);
    example.addBundledExamples();
    SourceCompiler.Result result = example.compile();
    assertThat(result.diagnostics())
        .as(block.text())
        .anyMatch(each -> each.getCode().equals("compiler.err.proc.messager"));
  }

  private void checkSession(Block block, Sandbox sandbox) throws Exception {
    for (String exchange : Splitter.on(PROMPT).omitEmptyStrings().split(block.text())) {
      List<String> parts = Splitter.on('\n').limit(2).splitToList(exchange.replace("\\\n", ""));
      Sandbox.Exit exit =
          sandbox.java(
              temporary,
              Main.class.getName(),
              Splitter.on(' ').omitEmptyStrings().splitToList(parts.get(0)));
      String shown =
          Splitter.on('…')
              .splitToStream(parts.get(1).strip())
              .map(Pattern::quote)
              .collect(joining(".*"));
      String printed = exit.status() == 0 ? exit.out() : exit.out() + exit.err();
      assertThat(printed.strip())
          .as("%s%s%n%s", PROMPT, parts.get(0), exit.err())
          .matches(Pattern.compile(shown, Pattern.DOTALL));
    }
  }

  private static void checkEvents(List<Block> blocks, List<ProjectionDefinition<?>> projections) {
    ProjectionDefinition<?> latest = null;
    JsonNode output = MissingNode.getInstance();
    for (Block block : blocks) {
      for (ProjectionDefinition<?> projection : projections) {
        if (block.types().contains(projection.stateType().getSimpleName())) {
          latest = projection;
        }
      }
      if (block.fence().equals("json events")) {
        output =
            runOnBothTargets(requireNonNull(latest, "a projection above the events"), block.text());
      } else if (block.fence().equals("json output")) {
        for (Map.Entry<String, JsonNode> shown : Documents.parse(block.text()).properties()) {
          assertThat(
                  Difference.first(shown.getKey(), shown.getValue(), output.path(shown.getKey())))
              .isEmpty();
        }
      }
    }
  }

  private static JsonNode runOnBothTargets(ProjectionDefinition<?> projection, String events) {
    try (Comparison comparison = new Comparison().addJvm(projection)) {
      if (projection.targets().contains(Target.JS)) {
        comparison.addGraal(Script.of(projection));
      }
      Verdict verdict = comparison.run(Fixtures.parse(events));
      assertThat(verdict).as(verdict.describe()).isInstanceOf(Verdict.Agreed.class);
      return comparison.outcome().toJson();
    }
  }
}
