package dev.twofold.cli;

import static dev.twofold.cli.Cli.CARTS;
import static dev.twofold.cli.Cli.twofold;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twofold.runtime.standin.KurrentStandIn;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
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
    assertThat(twofold("rebuild", "--cancel", "--db", db(), "--json").json())
        .hasToString("{\"xbox-one-s-counter\":{\"cancelled\":false}}");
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
  void saysWhatAServerHoldsWhenNoEventIsHandled() {
    try (KurrentStandIn server = new KurrentStandIn()) {
      server.append("Ponies", "PonyJumped", "{}");
      Object[] run = {
        "run", "pony-jump-count", "--kurrentdb", server.connectionString(), "--until-caught-up"
      };

      assertThat(twofold(run).err())
          .contains(
              "handles PonyJumped in the stream ponies",
              "The server holds events in the streams Ponies (1), with the types PonyJumped (1)",
              "The stream Ponies differs from ponies only in case");
      server.denyAll(true);
      assertThat(twofold(run).err())
          .contains("handles PonyJumped in the stream ponies", "could not be listed")
          .doesNotContain("holds");
    }
  }

  @Test
  void saysSoOnceItHasCaughtUpWithAServerThatItFollows() throws Exception {
    try (KurrentStandIn server = new KurrentStandIn()) {
      String[] words = {"run", "pony-jump-count", "--kurrentdb", server.connectionString()};
      StringWriter screen = new StringWriter();
      var status =
          new FutureTask<>(() -> Main.run(words, new PrintWriter(screen), new PrintWriter(screen)));
      Thread command = Thread.ofPlatform().start(status);
      try {
        await()
            .atMost(Duration.ofMinutes(1))
            .until(() -> screen.toString().contains("The server holds no events"));
      } finally {
        command.interrupt();
      }

      assertThat(status.get()).isZero();
      assertThat(screen.toString()).containsOnlyOnce("No event was handled");
    }
  }

  @Test
  void anEventThatHangsItsHandlerCanBeFailedAndThenSkippedOrParked() throws IOException {
    Path sources =
        Cli.source(
            directory.resolve("src"),
            "Hangs",
            """
            @FromAll @ForEachStream public class Hangs {
              int n;
              @WhenAny void on(Context event) { while (event.streamId().equals("b") && event.sequenceNumber() == 0) {} n++; }
            }\
            """);
    Path classes = directory.resolve("classes");
    twofold("build", "--source", sources, "--out", classes).output();
    Path events =
        Files.write(
            directory.resolve("events.jsonl"),
            Stream.of("a", "b", "b", "a")
                .map("{\"streamId\":\"%s\",\"eventType\":\"T\"}"::formatted)
                .toList());
    String code = "--classpath=" + classes;
    String file = "--events=" + events;

    assertThat(twofold("run", "hangs", code, file, "--db", db(), "--fail-event=0@b").failure(1))
        .contains("stopped at event 0@b", "told to fail");
    twofold("skip", "hangs", code, "--db", db()).output();
    assertThat(
            twofold("run", "hangs", code, file, "--db", db(), "--json").json().at("/hangs/states"))
        .hasToString("{\"a\":{\"n\":2},\"b\":{\"n\":1}}");

    Cli parking =
        twofold("run", "hangs", code, file, "--fail-event=0@b", "--park-failures", "--json");
    assertThat(parking.json().at("/hangs/states")).hasToString("{\"a\":{\"n\":2}}");
    assertThat(parking.err()).contains("2 parked events");
    assertThat(twofold("run", code, file, "--fail-event=0@b").failure(2))
        .contains("projection's name");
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
