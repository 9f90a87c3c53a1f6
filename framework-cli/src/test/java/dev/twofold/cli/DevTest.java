package dev.twofold.cli;

import static dev.twofold.cli.Cli.CARTS;
import static dev.twofold.cli.Cli.twofold;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twofold.conformance.Checkout;
import dev.twofold.testing.internal.host.Documents;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DevTest {
  private static final Path BANK = Checkout.file("examples/fixtures/bank.json");
  private static final String MISSPELT =
      """
      {"streamId": "account-al", "eventType": "MoneyDeposited", "data": {"amont": 5}}\
      """;

  @TempDir Path folder;

  private Path events(String text) throws IOException {
    return Files.writeString(folder.resolve("events.json"), text);
  }

  @Test
  void showsEachEventWithItsChangeAndThenASummary() {
    assertThat(twofold("dev", "deposit-analytics", "--events", BANK).output())
        .isEqualToNormalizingNewlines(
            """
            deposit-analytics
              1  0@account-alice MoneyDeposited  {"amount":100.50}
                   + state: {"total":"100.50"}
              2  0@account-bob MoneyDeposited  {"amount":0.10}
                   total: "100.50" → "100.60"
              3  1@account-alice MoneyWithdrawn  skipped: its type has no handler
              4  1@account-bob MoneyDeposited  {"amount":0.20}
                   total: "100.60" → "100.80"
              5  2@account-alice MoneyWithdrawn  skipped: its type has no handler
            deposit-analytics: 3 events handled, 2 skipped, 1 state
              {"total":"100.80"}
            """);
  }

  @Test
  void printsStepsAsJsonAndRunsSqlHandlersToo() {
    JsonNode all = twofold("dev", "--events", BANK, "--json").json();

    assertThat(all.at("/deposit-analytics/steps/1/changes"))
        .hasToString("[{\"field\":\"state.total\",\"before\":\"100.50\",\"after\":\"100.60\"}]");
    assertThat(all.at("/account-balances/states/bob/balance").asText()).isEqualTo("0.30");
    assertThat(all.at("/transaction-history/steps").findValues("state")).hasSize(5);
  }

  @Test
  void aFaultNamesTheLineAndTheMissingField() throws IOException {
    Cli dev = twofold("dev", "deposit-analytics", "--events", events(MISSPELT));

    assertThat(dev.status()).isEqualTo(1);
    assertThat(dev.out())
        .containsPattern("fails at DepositAnalytics.java:\\d+: java.lang.NullPointerException")
        .contains("field 'amount', but no MoneyDeposited event has it. The nearest key is 'amont'");
    assertThat(twofold("verify", "deposit-analytics", "--events", events(MISSPELT)).out())
        .contains("The nearest key is 'amont'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"dev", "verify", "run"})
  void saysWhatItSawWhenNoEventIsHandled(String command) {
    Cli idle = twofold(command, "deposit-analytics", "--events", CARTS);

    assertThat(idle.output() + idle.err())
        .contains("MoneyDeposited in the category account", "shoppingCart-* (7)", "ItemAdded (7)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"dev", "verify", "run"})
  void pointsOutAnEmptyFileAndNamesThatDifferOnlyInCase(String command) throws IOException {
    Cli empty = twofold(command, "deposit-analytics", "--events", events(""));
    assertThat(empty.output() + empty.err()).contains("The file holds no events");

    Cli miscased =
        twofold(
            command,
            "deposit-analytics",
            "--events",
            events(MISSPELT.replace("account", "Account").replace("Money", "money")));
    assertThat(miscased.output() + miscased.err())
        .contains(
            "The category Account differs from account only in case",
            "The type moneyDeposited differs from MoneyDeposited only in case");
  }

  @ParameterizedTest
  @ValueSource(strings = {"dev", "verify"})
  void pointsOutAMisspeltTypeAmongHandledOnes(String command) throws IOException {
    String right = MISSPELT.replace("amont", "amount");
    Path file = events(right + right.replace("Deposited", "Deposited "));

    assertThat(twofold(command, "deposit-analytics", "--events", file).output())
        .contains("The type \"MoneyDeposited \" is nearly \"MoneyDeposited\"");
  }

  @Test
  void watchRunsAgainAfterEachSaveAndOutlivesMistakesAndHangs() throws Exception {
    String counter = "@FromAll public class Counter { int n; @WhenAny void on() { n += %s; } }";
    Path sources = Cli.source(folder.resolve("src"), "Counter", counter.formatted("1"));
    String[] words = {
      "dev", "--watch", "--source", sources + "", "--events", events(MISSPELT) + ""
    };
    StringWriter screen = new StringWriter();
    FutureTask<Integer> status =
        new FutureTask<>(() -> Main.run(words, new PrintWriter(screen), new PrintWriter(screen)));
    Thread watch = new Thread(status);
    watch.start();
    try {
      awaitRun(screen, "{\"n\":1}");
      Cli.source(sources, "Counter", counter.formatted("oops"));
      awaitRun(screen, "cannot find symbol");
      Cli.source(
          sources,
          "Counter",
          counter
              .replace("@FromAll", "@FromAll @Projection(targets = Target.JVM)")
              .formatted("1; new java.util.concurrent.CompletableFuture<Void>().join()"));
      awaitRun(screen, "0@account-al MoneyDeposited has not returned for 2 s, at Counter.java:2");
      Cli.source(sources, "Counter", counter.formatted("20"));
      awaitRun(screen, "{\"n\":20}");
      events(MISSPELT + "\n" + MISSPELT);
      awaitRun(screen, "n: 20 → 40");
    } finally {
      watch.interrupt();
    }
    assertThat(status.get()).isZero();
  }

  private static void awaitRun(StringWriter screen, String text) {
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () -> assertThat(screen.toString().strip()).contains(text).endsWith("Ctrl-C stops."));
  }

  @Test
  void infoDescribesAProjection() {
    assertThat(twofold("info", "account-balances").output())
        .contains(
            "the category account",
            "MoneyDeposited, reading amount",
            "the table account_balances (account_id, balance, currency, updated_at)");
    assertThat(twofold("info", "--json").json().at("/xbox-one-s-counter/reads"))
        .isEqualTo(Documents.parse("{\"ItemAdded\": [\"description\"]}"));
    assertThat(twofold("info", "pony-jump-count", "--script").output())
        .isEqualTo(
            contentOf(Checkout.file("examples/scripts/pony-jump-count.js").toFile(), "UTF-8"));
  }

  @Test
  void completionKnowsTheCommandsAndTheirOptions() {
    assertThat(twofold("completion").output()).contains("_picocli_twofold_dev", "--fixture");
  }
}
