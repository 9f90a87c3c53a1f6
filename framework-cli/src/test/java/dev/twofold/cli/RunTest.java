package dev.twofold.cli;

import static dev.twofold.cli.Cli.CARTS;
import static dev.twofold.cli.Cli.twofold;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twofold.runtime.standin.KurrentStandIn;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunTest {
  private static final String CART = "shoppingCart-b989fe21-9469-4017-8d71-9820b8dd1167";

  @TempDir Path directory;

  private String db() {
    return "jdbc:sqlite:" + directory.resolve("test.db");
  }

  @Test
  void summarisesTheBundledExamplesAndSaysWhereTheirScriptsAre() {
    assertThat(twofold("run", "--events", CARTS, "--db", db()).output())
        .contains(
            "shopping-cart-counter: 7 events handled, 4 states",
            CART + "  {\"count\":1}",
            "META-INF/twofold/xbox-one-s-counter.js");
  }

  @Test
  void printsOneJsonObject() {
    assertThat(twofold("run", "xbox-one-s-counter", "--events", CARTS, "--json").output())
        .isEqualToIgnoringNewLines(
            "{\"xbox-one-s-counter\":{\"states\":{\"\":{\"count\":3}},\"emitted\":[]}}");
  }

  @Test
  void carriesOnRebuildsAndSwitchesBack() {
    String name = "xbox-one-s-counter";
    twofold("run", name, "--events", CARTS, "--db", db()).output();

    assertThat(twofold("run", name, "--events", CARTS, "--db", db()).output())
        .contains("0 events handled", "{\"count\":3}");
    assertThat(twofold("rebuild", name, "--events", CARTS, "--db", db()).output())
        .contains("7 events handled", "{\"count\":3}");
    assertThat(twofold("status", "--db", db(), "--events", CARTS).output())
        .contains("0 events behind", "generation 1: previous", "generation 2: live");
    assertThat(twofold("switch-back", name, "--db", db()).output())
        .contains("generation 1 is live");
    assertThat(twofold("rebuild", "--cancel", "--db", db()).output())
        .contains("no unfinished rebuild");
  }

  @Test
  void readsStoredState() {
    twofold("run", "--events", CARTS, "--db", db()).output();

    assertThat(twofold("state", "xbox-one-s-counter", "--db", db()).output())
        .isEqualToIgnoringNewLines("{\"count\":3}");
    assertThat(twofold("state", "shopping-cart-counter", CART, "--db", db()).output())
        .isEqualToIgnoringNewLines("{\"count\":1}");
    assertThat(twofold("state", "shopping-cart-counter", "--db", db()).json()).hasSize(4);
    assertThat(twofold("state", "shopping-cart-counter", "@other", "--db", db()).failure(1))
        .contains("no partition \"@other\"");
  }

  @Test
  void catchesUpWithAServer() throws InterruptedException {
    try (KurrentStandIn server = new KurrentStandIn().load(CARTS)) {
      JsonNode output =
          twofold("run", "--kurrentdb", server.connectionString(), "--until-caught-up", "--json")
              .json();

      assertThat(output.at("/xbox-one-s-counter/states//count").asInt()).isEqualTo(3);
    }
  }

  @Test
  void followsAServerUntilItIsStopped() throws Exception {
    String name = "pony-jump-count";
    try (KurrentStandIn server = new KurrentStandIn()) {
      var run =
          new FutureTask<>(() ->
              twofold(
                  "run", name, "--kurrentdb", server.connectionString(), "--db", db(), "--json"));
      Thread command = new Thread(run);
      command.start();
      await().until(() -> server.subscriptions() > 0);

      server.append("ponies", "PonyJumped", "{}");
      await().until(() -> twofold("state", name, "--db", db()).out().contains("\"count\":1"));
      command.interrupt();

      assertThat(run.get().json().at("/" + name + "/states//count").asInt()).isEqualTo(1);
    }
  }
}
