package dev.twofold.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.kafka.KafkaSource;
import dev.twofold.kafka.broker.Broker;
import dev.twofold.runtime.model.Role;
import dev.twofold.runtime.model.SourceEvent;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A topic and an empty PostgreSQL schema for each test. */
abstract class Cluster {
  private static final AtomicInteger SCHEMAS = new AtomicInteger();
  private static EmbeddedPostgres postgres;

  final Broker broker = Broker.shared();
  final String topic = broker.newTopic(6);
  final List<SourceEvent> written = new ArrayList<>();
  private final List<Twofold> opened = new ArrayList<>();
  String url;

  @BeforeEach
  void createSchema() throws IOException {
    if (postgres == null) {
      postgres = EmbeddedPostgres.start();
    }
    String schema = "s" + SCHEMAS.incrementAndGet();
    url = postgres.getJdbcUrl("postgres", "postgres") + "&currentSchema=" + schema;
    Jdbi.create(url).useHandle(sql -> sql.execute("create schema " + schema));
  }

  @AfterEach
  void closeWorkers() {
    opened.parallelStream().forEach(Twofold::close);
  }

  static Accounts accounts() {
    return new Accounts()
        .with(a -> {
          a.table = Accounts.TABLE;
          a.emits = false;
        });
  }

  KafkaSource.Builder source() {
    return KafkaSource.builder(broker.address(), topic)
        .property("heartbeat.interval.ms", 100)
        .property("metadata.max.age.ms", 300);
  }

  Twofold.Builder worker(Accounts projection) {
    return Twofold.builder().projection(projection).source(source().build()).database(url);
  }

  Twofold open(Twofold.Builder builder) {
    Twofold twofold = builder.build();
    opened.add(twofold);
    return twofold;
  }

  void write(int count) {
    List<SourceEvent> events =
        Fixtures.random(written.size(), count, 300).stream()
            .filter(e -> !e.eventType().equals("Forwarded"))
            .toList();
    broker.append(topic, events);
    written.addAll(events);
  }

  void write(int partition, String account, String type, long amount) {
    broker.send(
        List.of(
            broker.record(
                topic,
                partition,
                "account-" + account,
                Fixtures.amount(amount),
                "eventType",
                type)));
  }

  Map<String, Long> table() {
    return Jdbi.create(url)
        .withHandle(sql ->
            sql.select("select stream_id, total from accounts")
                .map((row, context) -> Map.entry(row.getString(1), row.getLong(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }

  /** Returns how many workers hold partitions of any generation. */
  int claims() {
    return Jdbi.create(url)
        .withHandle(sql ->
            sql.select("select count(distinct claim) from twofold_claims")
                .mapTo(Integer.class)
                .one());
  }

  void assertExact(Twofold twofold) {
    twofold.awaitCaughtUp(Fixtures.PATIENCE);
    assertThat(table()).isEqualTo(Fixtures.expectedTotals(written));
    assertThat(
            Fixtures.status(twofold, Role.LIVE).handled().values().stream()
                .mapToLong(Long::longValue)
                .sum())
        .isEqualTo(written.stream().filter(e -> !e.eventType().equals("Ignored")).count());
  }
}
