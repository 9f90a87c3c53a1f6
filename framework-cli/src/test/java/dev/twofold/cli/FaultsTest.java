package dev.twofold.cli;

import static dev.twofold.cli.Cli.twofold;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FaultsTest {
  @TempDir static Path shared;

  @TempDir Path directory;

  @BeforeAll
  static void build() throws IOException {
    Path sources =
        Cli.source(
            shared.resolve("src"),
            "Total",
            """
            @FromAll @ForEachStream public class Total {
              record Paid(int cents) {}
              int cents;
              @When void on(Paid paid) { cents += paid.cents(); }
            }\
            """);
    twofold("build", "--source", sources, "--out", shared.resolve("out")).output();
    Files.writeString(
        shared.resolve("events.jsonl"),
        """
        {"streamId":"a","eventType":"Paid","data":{"cents":1}}
        {"streamId":"a","eventType":"Paid","data":{"cents":1.9}}
        {"streamId":"a","eventType":"Paid","data":{"cents":10}}
        {"streamId":"b","eventType":"Paid","data":{"cents":100}}
        """);
  }

  private Cli command(String words) {
    return twofold(
        Stream.concat(
                Stream.of(words.split(" ")),
                Stream.of(
                    "--classpath",
                    shared.resolve("out"),
                    "--events",
                    shared.resolve("events.jsonl"),
                    "--db",
                    "jdbc:sqlite:" + directory.resolve("test.db")))
            .toArray());
  }

  @Test
  void aFailingEventStopsTheRunUntilItIsSkipped() {
    Cli run = command("run --json");

    assertThat(run.failure(1)).contains("total stopped at event 1@a", "cents");
    assertThat(run.out()).contains("\"a\":{\"cents\":1}");
    assertThat(
            command("status --json").json().at("/total/generations/0/fault/sequenceNumber").asInt())
        .isEqualTo(1);
    assertThat(command("skip total").output()).contains("skipped event 1@a");
    assertThat(command("run").output()).contains("{\"cents\":11}", "{\"cents\":100}");
  }

  @Test
  void parkedEventsAreListedRetriedAndSkipped() {
    Cli run = command("run --park-failures");

    assertThat(run.output()).contains("{\"cents\":100}");
    assertThat(run.err()).contains("2 parked events");
    assertThat(command("parked list total").output())
        .contains("1@a Paid", "cents", "2@a Paid", "waits");
    assertThat(command("parked list total --json").json().at("/parked/0/data/cents").asText())
        .isEqualTo("1.9");
    assertThat(command("parked retry total --json").out()).startsWith("{\"a\":{\"fault\":");
    assertThat(command("parked retry total").failure(1)).contains("1@a");
    assertThat(command("parked skip total a").output()).contains("1 event handled");
    assertThat(command("state total a").output()).contains("{\"cents\":11}");
  }
}
