package dev.twofold.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twofold.kafka.KafkaSource;
import dev.twofold.kafka.broker.Broker;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.model.Progress;
import dev.twofold.runtime.model.SourceEvent;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jdbi.v3.core.Handle;

/** Rebuilds from a topic into PostgreSQL with one worker and with two, beside a plain consumer. */
public final class KafkaBenchmark {
  private static final int PARTITIONS = 8;
  private static final int ROUNDS = 3;

  private final Broker broker;
  private final String topic;
  private final String url;
  private final int events;

  private KafkaBenchmark(Broker broker, String url, Workload workload) {
    this.broker = broker;
    this.url = url;
    topic = broker.newTopic(PARTITIONS);
    events = workload.events();
    List<SourceEvent> some = new ArrayList<>();
    workload.forEach(event -> {
      some.add(event);
      if (some.size() == 50_000) {
        broker.append(topic, some);
        some.clear();
      }
    });
    broker.append(topic, some);
  }

  /** Takes the number of events, which is 2,000,000 by default. */
  public static void main(String[] args) throws Exception {
    Workload workload =
        new Workload(args.length == 0 ? 2_000_000 : Integer.parseInt(args[0]), 50_000);
    try (Broker broker = new Broker()) {
      List<Row> rows = Bench.onPostgres(url -> new KafkaBenchmark(broker, url, workload).rows());
      System.out.println(Row.HEADER);
      rows.forEach(System.out::println);
    }
  }

  private List<Row> rows() throws Exception {
    // It runs once, since it is slow enough to be warm for nearly all of its time.
    Run baseline = Upserts.time(url, this::plainConsumer);
    String name = "Plain consumer, JDBC-batched upserts";
    return List.of(
        Times.best(ROUNDS, () -> rebuild(1), () -> baseline).against("One worker", name),
        Times.best(ROUNDS, () -> rebuild(2), () -> baseline).against("Two workers", name));
  }

  /** The time includes joining the group, the commits and the switch. */
  private Run rebuild(int count) {
    List<Twofold> workers =
        Stream.generate(() ->
                Twofold.builder()
                    .projection(Cart.class)
                    .source(KafkaSource.builder(broker.address(), topic).build())
                    .database(url)
                    .build())
            .limit(count)
            .toList();
    ExecutorService threads = Executors.newFixedThreadPool(count);
    try {
      long start = System.nanoTime();
      List<Future<List<Progress>>> running =
          workers.stream().map(worker -> threads.submit(() -> worker.rebuild())).toList();
      List<Long> handled =
          running.stream().map(outcome -> Broker.get(outcome).get(0).handled()).toList();
      Duration time = Run.since(start);
      System.err.println("Events by worker: " + handled + " in " + time.toMillis() + " ms");
      return Run.of(time, workers.get(0), Cart.class);
    } finally {
      threads.shutdown();
      workers.forEach(Twofold::close);
    }
  }

  private void plainConsumer(Handle sql) throws IOException, SQLException {
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers",
            broker.address(),
            "group.id",
            "plain",
            "auto.offset.reset",
            "earliest",
            "isolation.level",
            "read_committed",
            "max.poll.records",
            1000);
    try (KafkaConsumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      consumer.subscribe(List.of(topic));
      for (int read = 0; read < events; ) {
        List<SourceEvent> polled = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofSeconds(1))) {
          polled.add(
              new SourceEvent(
                  new String(record.key(), UTF_8),
                  "ItemAdded",
                  record.offset(),
                  SourceEvent.DEFAULT_ID,
                  SourceEvent.DEFAULT_CREATED,
                  record.value(),
                  new byte[0]));
        }
        Upserts.batched(polled, sql);
        read += polled.size();
      }
    }
  }
}
