package dev.twofold.kafka.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twofold.runtime.model.SourceEvent;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Time;

/** A real Kafka broker in this process, on loopback. */
public final class Broker implements AutoCloseable {
  public static final String USER = "reader";
  public static final String PASSWORD = "open-sesame";
  private static Broker shared;

  private final Path directory = Files.createTempDirectory("twofold-kafka");
  private final AtomicInteger topics = new AtomicInteger();
  private final AtomicLong clock =
      new AtomicLong(System.currentTimeMillis() - Duration.ofDays(1).toMillis());
  private final String address;
  private final String saslAddress;
  private final KafkaRaftServer server;
  private final Admin admin;
  private final KafkaProducer<byte[], byte[]> producer;

  public Broker() throws IOException {
    String controller;
    try (ServerSocket one = freePort();
        ServerSocket two = freePort();
        ServerSocket three = freePort()) {
      address = "127.0.0.1:" + one.getLocalPort();
      saslAddress = "127.0.0.1:" + two.getLocalPort();
      controller = "127.0.0.1:" + three.getLocalPort();
    }
    String settings =
        """
        process.roles=broker,controller
        node.id=1
        listeners=PLAINTEXT://%1$s,SASL://%2$s,CONTROLLER://%3$s
        listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
        controller.listener.names=CONTROLLER
        controller.quorum.voters=1@%3$s
        sasl.enabled.mechanisms=PLAIN
        listener.name.sasl.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_%5$s="%6$s";
        log.dirs=%4$s
        log.cleaner.dedupe.buffer.size=2097152
        auto.create.topics.enable=false
        group.initial.rebalance.delay.ms=0
        group.min.session.timeout.ms=1000
        offsets.topic.num.partitions=1
        offsets.topic.replication.factor=1
        transaction.state.log.num.partitions=1
        transaction.state.log.replication.factor=1
        transaction.state.log.min.isr=1
        """
            .formatted(address, saslAddress, controller, directory.resolve("log"), USER, PASSWORD);
    Path file = Files.writeString(directory.resolve("server.properties"), settings);
    StorageTool.execute(
        new String[] {"format", "--cluster-id=" + Uuid.randomUuid(), "--config=" + file},
        new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
    Properties properties = new Properties();
    properties.load(new StringReader(settings));
    server = new KafkaRaftServer(KafkaConfig.fromProps(properties, false), Time.SYSTEM);
    server.startup();
    admin = Admin.create(Map.of("bootstrap.servers", address));
    producer = producer(Map.of("batch.size", 256 << 10));
  }

  /** Returns the broker that all tests in this process use. */
  public static synchronized Broker shared() {
    if (shared == null) {
      try {
        shared = new Broker();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared;
  }

  private static ServerSocket freePort() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  }

  public String address() {
    return address;
  }

  public String saslAddress() {
    return saslAddress;
  }

  public Admin admin() {
    return admin;
  }

  public KafkaProducer<byte[], byte[]> producer(Map<String, Object> settings) {
    Map<String, Object> config = new HashMap<>(settings);
    config.put("bootstrap.servers", address);
    // A broker that is still opening a new partition may refuse a batch, and then take the next.
    config.put("max.in.flight.requests.per.connection", 1);
    config.put("retry.backoff.ms", 10);
    return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
  }

  public String newTopic(int partitions) {
    String name = "topic-" + topics.incrementAndGet();
    create(name, partitions);
    return name;
  }

  public void create(String topic, int partitions) {
    get(admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1))).all());
    producer.partitionsFor(topic);
  }

  /**
   * Returns a record that is later than all before it. The headers are names and values in turn.
   */
  public ProducerRecord<byte[], byte[]> record(
      String topic, Integer partition, String key, String value, String... headers) {
    ProducerRecord<byte[], byte[]> record =
        new ProducerRecord<>(topic, partition, clock.incrementAndGet(), bytes(key), bytes(value));
    for (int i = 0; i < headers.length; i += 2) {
      record.headers().add(headers[i], bytes(headers[i + 1]));
    }
    return record;
  }

  private static byte[] bytes(String text) {
    return text == null ? null : text.getBytes(UTF_8);
  }

  public void send(List<ProducerRecord<byte[], byte[]>> records) {
    List<Future<RecordMetadata>> sent = records.stream().map(producer::send).toList();
    producer.flush();
    sent.forEach(Broker::get);
  }

  /** Appends events by the default mapping. */
  public void append(String topic, List<SourceEvent> events) {
    send(
        events.stream()
            .map(e -> record(topic, null, e.streamId(), e.bodyText(), "eventType", e.eventType()))
            .toList());
  }

  public static <T> T get(Future<T> answer) {
    try {
      return answer.get();
    } catch (InterruptedException | ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
    admin.close(Duration.ZERO);
    server.shutdown();
    try {
      PathUtils.deleteDirectory(directory);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
