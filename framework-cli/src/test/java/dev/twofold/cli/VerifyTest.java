package dev.twofold.cli;

import static dev.twofold.cli.Cli.CARTS;
import static dev.twofold.cli.Cli.twofold;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twofold.conformance.InstalledGaffer;
import dev.twofold.testing.internal.host.Documents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyTest {
  @TempDir Path directory;

  @Test
  void runsOnGafferToo() {
    Optional<Path> gaffer = InstalledGaffer.find();
    assumeTrue(gaffer.isPresent(), "gaffer is installed");

    assertThat(twofold("verify", "--events", CARTS, "--gaffer", gaffer.get()).output())
        .contains("shopping-cart-counter: both targets agree on 7 events (7 handled)");
  }

  @Test
  void showsTheFirstDifferingEventAndField() throws IOException {
    Path out = directory.resolve("out");
    Cli.source(
        directory, "Items", "@FromAll public class Items { int n; @WhenAny void on() { n++; } }");
    twofold("build", "--source", directory, "--out", out).output();
    Files.writeString(
        out.resolve("META-INF/twofold/items.js"),
        "fromAll().when({ $init: () => ({ n: 0 }), $any(s) { s.n = Math.min(s.n + 1, 2); } });");

    Cli verify = twofold("verify", "--classpath", out, "--events", CARTS);

    assertThat(verify.status()).isEqualTo(1);
    assertThat(verify.out())
        .isEqualToNormalizingNewlines(
            """
            items: the targets differ at event 3, 0@shoppingCart-b989fe21-9469-4017-8d71-9820b8dd1165 (ItemAdded), in state.n
              JVM:    3
              script: 2
            """);
    JsonNode json =
        Documents.parse(twofold("verify", "--classpath", out, "--events", CARTS, "--json").out());
    assertThat(json.at("/items/field").asText()).isEqualTo("state.n");
  }

  @Test
  void explainsAnEventThatTheServerDrops() throws IOException {
    Path events =
        Files.writeString(
            directory.resolve("events.json"),
            "{\"streamId\":\"ponies\",\"eventType\":\"PonyJumped\"}");

    Cli verify = twofold("verify", "pony-jump-count", "--events", events);

    assertThat(verify.status()).isEqualTo(1);
    assertThat(verify.out()).contains("at event 1", "body is empty or malformed");
  }
}
