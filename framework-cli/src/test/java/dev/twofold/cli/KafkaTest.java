package dev.twofold.cli;

import static dev.twofold.cli.Cli.twofold;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.conformance.Checkout;
import dev.twofold.kafka.broker.Broker;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.testing.internal.host.Documents;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaTest {
  private final Broker broker = Broker.shared();
  private final String topic = broker.newTopic(4);

  private Cli onTopic(Object... arguments) {
    return twofold(
        Stream.concat(
                Stream.of(arguments), Stream.of("--kafka", broker.address(), "--topic", topic))
            .toArray());
  }

  @Test
  void theConcertExampleRunsFromKafkaToPostgres() throws IOException {
    broker.send(
        Documents.parse(Files.readString(Checkout.file("examples/fixtures/concerts.json")))
            .valueStream()
            .map(e ->
                broker.record(
                    topic,
                    null,
                    e.get("streamId").asText(),
                    e.get("data").toString(),
                    "eventType",
                    e.get("eventType").asText()))
            .toList());
    try (EmbeddedPostgres postgres = EmbeddedPostgres.start()) {
      String url = postgres.getJdbcUrl("postgres", "postgres");
      onTopic("run", "user-following", "artist-show-directory", "--until-caught-up", "--db", url)
          .output();

      List<String> shows =
          Jdbi.create(url)
              .withHandle(sql ->
                  sql.select(
                          "select concat_ws(' ', user_id, followed_at, show_id, venue) from user_following left join artist_show_directory using (artist_id) order by 1")
                      .mapTo(String.class)
                      .list());
      assertThat(shows)
          .containsExactly("user-1 5000 show-1 Harbour Arena", "user-2 3000 show-1 Harbour Arena");
      assertThat(onTopic("status", "user-following", "--db", url).output())
          .contains("0 events behind", "runs on one active worker with standbys");
      assertThat(twofold("status", "--json", "--db", url).json().at("/user-following/workers"))
          .hasSize(1);
    }
  }

  @Test
  void saysWhatTheTopicHoldsWhenNoEventIsHandled() {
    broker.append(topic, List.of(SourceEvent.of("ponies", "ponyJumped", 0, "{}")));

    assertThat(onTopic("run", "pony-jump-count", "--until-caught-up").err())
        .contains(
            "The topic holds events in the streams ponies (1)",
            "The type ponyJumped differs from PonyJumped only in case");
  }

  @Test
  void linksAreRefusedBeforeAnyEvent(@TempDir Path folder) throws IOException {
    Path source =
        Cli.source(
            folder,
            "Trail",
            "@FromAll public class Trail { @WhenAny void on(Context event) { event.linkTo(\"trail\"); } }");
    assertThat(onTopic("run", "--source", source).failure(1))
        .contains("trail calls linkTo, and Kafka has no links");
  }

  @Test
  void readsClientPropertiesFromAFileAsWindowsSavesIt(@TempDir Path folder) throws IOException {
    broker.append(topic, List.of(SourceEvent.of("ponies", "PonyJumped", 0, "{}")));
    Path file =
        Files.writeString(
            folder.resolve("client.properties"),
            "\uFEFFsecurity.protocol=SASL_PLAINTEXT\r\nsasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"%s\";\r\n"
                .formatted(Broker.USER, Broker.PASSWORD));
    assertThat(
            twofold(
                    "run",
                    "pony-jump-count",
                    "--kafka",
                    broker.saslAddress(),
                    "--topic",
                    topic,
                    "--kafka-config",
                    file,
                    "--kafka-property",
                    "sasl.mechanism=PLAIN",
                    "--until-caught-up",
                    "--json")
                .output())
        .contains("{\"count\":1}");
  }

  @Test
  void aTopicNeedsItsBrokers() {
    assertThat(twofold("run", "--topic", topic).failure(2)).contains("give both --kafka");
  }
}
