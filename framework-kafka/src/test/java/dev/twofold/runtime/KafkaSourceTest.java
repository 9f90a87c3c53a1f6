package dev.twofold.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.kafka.KafkaSource;
import dev.twofold.kafka.broker.Broker;
import dev.twofold.runtime.model.ProjectionFailedException;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.spi.Partitioning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The contract of sources, over three partitions, and what is particular to a topic. */
class KafkaSourceTest extends SourceContract {
  private final Broker broker = Broker.shared();
  private final List<KafkaSource> sources = new ArrayList<>();
  private String topic = broker.newTopic(3);
  private UnaryOperator<KafkaSource.Builder> settings = builder -> builder;
  private String address = broker.address();

  @Override
  EventSource source() {
    KafkaSource source = settings.apply(KafkaSource.builder(address, topic)).build();
    sources.add(source);
    return source;
  }

  @AfterEach
  void closeSources() {
    sources.forEach(KafkaSource::close);
  }

  /** Only these headers carry an event's number in its stream. */
  @Override
  void append(List<SourceEvent> events) {
    broker.send(
        events.stream()
            .map(e ->
                broker.record(
                    topic,
                    null,
                    e.streamId(),
                    e.bodyText(),
                    "esdb-record-stream-id",
                    e.streamId(),
                    "esdb-record-schema-subject",
                    e.eventType(),
                    "esdb-record-stream-revision",
                    "" + e.sequenceNumber(),
                    "esdb-record-id",
                    "" + e.eventId(),
                    "esdb-record-timestamp",
                    "" + e.created()))
            .toList());
  }

  @Override
  void replaceLog() {
    topic = broker.newTopic(3);
  }

  private ProducerRecord<byte[], byte[]> added(String account, long amount) {
    return broker.record(
        topic, 0, "account-" + account, Fixtures.amount(amount), "eventType", "Added");
  }

  @Test
  void mergesPartitionsByTimestamp() {
    List<SourceEvent> events = Fixtures.random(5, 30_000, 50);
    broker.append(topic, events);
    settings = builder -> builder.property("max.partition.fetch.bytes", 1);
    List<SourceEvent> asOneStream =
        events.stream().map(e -> SourceEvent.of("", e.eventType(), 0, e.bodyText())).toList();
    List<Long> seen = new ArrayList<>();

    assertThat(
            run(
                new Accounts()
                    .with(a -> {
                      a.partitioning = Partitioning.NONE;
                      a.hook = (event, effects) -> seen.add(event.created().toEpochMilli());
                    })))
        .isEqualTo(Fixtures.expectedTotals(asOneStream));
    assertThat(seen).isSorted();
  }

  @Test
  void readsOnlyCommittedTransactions() {
    try (KafkaProducer<byte[], byte[]> producer =
        broker.producer(Map.of("transactional.id", topic))) {
      producer.initTransactions();
      producer.beginTransaction();
      Broker.get(producer.send(added("a", 1)));
      producer.commitTransaction();
      producer.beginTransaction();
      Broker.get(producer.send(added("a", 500)));
      producer.abortTransaction();
      producer.beginTransaction();
      Broker.get(producer.send(added("a", 2)));
      assertThat(run(new Accounts())).isEqualTo(Map.of("account-a", 1L));
      producer.commitTransaction();
    }
    Fixtures.await()
        .untilAsserted(() -> assertThat(run(new Accounts())).isEqualTo(Map.of("account-a", 5L)));
  }

  @Test
  void offsetsLostToRetentionAreAnErrorUntilTheLossIsAccepted() {
    broker.send(List.of(added("a", 1)));
    run(new Accounts());
    broker.send(List.of(added("a", 2), added("a", 3), added("a", 4)));
    Broker.get(
        broker
            .admin()
            .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(3)))
            .all());
    try (Twofold twofold = open(new Accounts())) {
      assertThatThrownBy(twofold::run).hasMessageContaining("Offsets 1 to 2 in partition 0");
      assertThatThrownBy(twofold::rebuild).hasMessageContaining("Offsets 0 to 2 in partition 0");
    }
    settings = KafkaSource.Builder::fromEarliest;
    try (Twofold twofold = open(new Accounts())) {
      assertThatThrownBy(twofold::run).hasMessageContaining("lost to retention");
      twofold.rebuild();
      assertThat(Fixtures.totals(twofold)).isEqualTo(Map.of("account-a", 4L));
    }
  }

  @Test
  void aRecordThatIsNoEventStopsOnlyTheProjectionsThatMayNeedIt() {
    broker.send(
        List.of(
            added("a", 1),
            broker.record(topic, 0, "other-1", "{}"),
            broker.record(topic, 0, null, "{}"),
            added("a", 2)));
    try (Twofold twofold = open(new Accounts())) {
      assertThatThrownBy(twofold::run)
          .isInstanceOf(ProjectionFailedException.class)
          .hasMessageContaining(
              "offset 2 in partition 0 of the topic " + topic + " is no event: its key is missing");
      assertThat(Fixtures.totals(twofold)).isEqualTo(Map.of("account-a", 1L));
      twofold.operations("accounts").skipFailedEvent();
      twofold.run();
      assertThat(Fixtures.totals(twofold)).isEqualTo(Map.of("account-a", 5L));
    }
  }

  @Test
  void aTombstoneDeletesItsStream() {
    broker.send(List.of(added("a", 1), broker.record(topic, 0, "account-a", null)));
    try (Twofold twofold = open(new Accounts())) {
      twofold.run();
      assertThat(twofold.readModel(Accounts.Account.class).find("account-a").orElseThrow().note)
          .isEqualTo("deleted account-a");
    }
  }

  @Test
  void aMapperOfOnesOwnMayPassOverRecordsOrFail() {
    broker.send(
        Stream.of("7", "heartbeat", "x")
            .map(value -> broker.record(topic, 0, null, value))
            .toList());
    settings =
        builder ->
            builder.mapper(record -> {
              String text = new String(record.value(), UTF_8);
              return text.equals("heartbeat")
                  ? null
                  : SourceEvent.of(
                      "account-m", "Added", record.offset(), Fixtures.amount(Long.parseLong(text)));
            });
    try (Twofold twofold = open(new Accounts())) {
      assertThatThrownBy(twofold::run).hasMessageContainingAll("offset 2", "NumberFormatException");
      assertThat(Fixtures.totals(twofold)).isEqualTo(Map.of("account-m", 7L));
    }
  }

  @Test
  void signsInWithClientPropertiesAndNeverRepeatsThem() {
    broker.send(List.of(added("a", 1)));
    address = broker.saslAddress();
    signIn("password=\"" + Broker.PASSWORD + "\";");
    assertThat(run(new Accounts())).containsKey("account-a");
    signIn("password=\"hunter2\";");
    assertThatThrownBy(() -> run(new Accounts()))
        .hasMessageContaining("Authentication failed")
        .hasMessageNotContaining("hunter2");
    signIn("password=my hunter2;");
    assertThatThrownBy(() -> run(new Accounts()))
        .hasMessageContaining("sasl.jaas.config is malformed")
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  private void signIn(String password) {
    settings =
        builder ->
            builder.properties(
                Map.of(
                    "security.protocol",
                    "SASL_PLAINTEXT",
                    "sasl.mechanism",
                    "PLAIN",
                    "sasl.jaas.config",
                    "org.apache.kafka.common.security.plain.PlainLoginModule required username="
                        + Broker.USER
                        + " "
                        + password));
  }

  @Test
  void aTopicThatGoesAwayIsReportedAndItsSuccessorRefused() {
    broker.send(List.of(added("a", 1)));
    EventSource source = source();
    try (Twofold twofold =
        Twofold.builder().projection(new Accounts()).source(source).build().start()) {
      twofold.awaitCaughtUp(Fixtures.PATIENCE);

      Broker.get(broker.admin().deleteTopics(List.of(topic)).all());
      Fixtures.await().until(() -> source.outage().orElse("").contains("no topic named"));
      broker.create(topic, 3);

      assertThatThrownBy(twofold::awaitStop).hasMessageContaining("it is from the topic");
    }
  }

  @Test
  void aMistypedTopicIsNamed() {
    topic = "evnets";
    assertThatThrownBy(() -> run(new Accounts())).hasMessageContaining("no topic named evnets");
  }
}
