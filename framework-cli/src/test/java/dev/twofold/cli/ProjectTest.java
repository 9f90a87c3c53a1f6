package dev.twofold.cli;

import static dev.twofold.cli.Cli.twofold;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twofold.conformance.InstalledGaffer;
import dev.twofold.testing.internal.compile.SourceCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands that write a project, and the config file that describes one. */
class ProjectTest {
  @TempDir Path project;

  private Path config() {
    return project.resolve("twofold.toml");
  }

  @Test
  void aNewProjectCompilesAndRunsItsFixtures() throws IOException {
    twofold("init", project, "--package", "org.shop").output();
    JsonNode added =
        twofold("scaffold", "order-totals", "--event", "Placed", "--dir", project, "--json").json();

    assertThat(added.get("created").get(0).asText()).endsWith("OrderTotals.java");
    assertThat(project.resolve("src/test/java/org/shop/OrderTotalsTest.java")).exists();
    assertThat(project.resolve("pom.xml")).content().doesNotContain("{{", "${project.version}");
    Path classes = project.resolve("target");
    SourceCompiler.Result build =
        SourceCompiler.compile(SourceCompiler.sourcesIn(project), List.of(), classes);
    assertThat(build.diagnostics()).isEmpty();

    JsonNode run = twofold("dev", "--config", config(), "--json").json();
    assertThat(run.at("/cart/states/cart-1/total").asInt()).isEqualTo(5);
    assertThat(run.at("/order-totals/states/order-2/total").asInt()).isEqualTo(1);
    assertThat(
            twofold("run", "--classpath", classes, "--config", config(), "--fixture", "cart")
                .output())
        .contains("cart: 3 events handled", "No events for: order-totals");
  }

  @Test
  void nothingIsOverwritten() throws IOException {
    assertThat(twofold("scaffold", "Totals", "--dir", project).failure(1)).contains("twofold init");
    Path own = Files.writeString(project.resolve("pom.xml"), "<project/>");

    assertThat(twofold("init", project).failure(1)).contains("pom.xml exists already");
    assertThat(project.toFile().list()).containsExactly("pom.xml");
    assertThat(twofold("scaffold", "Totals", "--dir", project).output())
        .contains("needs dev.twofold:framework-testing");
    assertThat(twofold("scaffold", "Totals", "--dir", project).failure(1))
        .contains("exists already");
    assertThat(twofold("scaffold", "../Up", "--dir", project).failure(2)).contains("cannot name");
    assertThat(own).hasContent("<project/>");
  }

  @Test
  void namedFixturesReachGafferWithoutOtherSourcesEvents() throws Exception {
    Cli.source(
        project.resolve("src"),
        "Counter",
        "@FromCategory(\"a\") public class Counter { int n; @WhenAny void on() { n++; } }");
    Files.writeString(
        project.resolve("mixed.jsonl"),
        """
        {"streamId": "a-1", "eventType": "E", "data": {}}
        {"streamId": "b-1", "eventType": "E", "data": {}}\
        """);
    Files.writeString(config(), "source = 'src'\r\n[fixtures]\r\nmixed = 'mixed.jsonl'", UTF_16);
    Path out = project.resolve("out");

    assertThat(
            twofold("build", "--config", config(), "--out", out, "--json")
                .json()
                .at("/counter/script")
                .asText())
        .endsWith("counter.js");
    assertThat(out.resolve("gaffer.toml")).content().contains("fixtures.\"mixed\"");
    Optional<Path> gaffer = InstalledGaffer.find();
    assumeTrue(gaffer.isPresent(), "gaffer is installed");
    Process dev =
        new ProcessBuilder(gaffer.get() + "", "dev", "counter", "--fixture", "mixed", "--json")
            .directory(out.toFile())
            .start();
    assertThat(new String(dev.getInputStream().readAllBytes(), UTF_8))
        .contains("\"state\":{\"n\":1}")
        .doesNotContain("b-1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          sorce = 'src'                       | no setting sorce. There are: source
          source = 5                          | source must be a path
          fixtures = 'a.json'                 | must be a table
          fixtures.sad = 'a.json'             | has no fixture happy. It has: [sad]
          fixtures.happy = 'a.json'           | a.json does not exist
          fixtures.happy = "data\\new.json"   | with / between its parts
          fixtures.'../up' = 'a.json'         | a fixture's name
          [fixtures];source = 'src'           | source must come before [fixtures]
          source = “src”                      | has a left double quotation mark
          [fixtures];happy = a.json           | twofold.toml:2
          """)
  void namesAMistakeInTheConfigFile(String text, String message) throws IOException {
    Files.writeString(config(), text.replace(';', '\n'));

    assertThat(twofold("dev", "--config", config(), "--fixture", "happy").failure(1))
        .contains(message);
  }
}
