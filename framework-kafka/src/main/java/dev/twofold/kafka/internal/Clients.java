package dev.twofold.kafka.internal;

import com.google.common.base.Throwables;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.SourceUnavailableException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.ApplicationRecoverableException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TransactionAbortableException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Makes Kafka's clients from the user's properties, and puts their failures into our own terms. */
public final class Clients implements AutoCloseable {
  private static final int PATIENCE_MILLIS = 10_000;
  private static final Duration CLOSE_PATIENCE = Duration.ofSeconds(2);
  private static final Pattern USER_INFO = Pattern.compile("://\\S*@");
  private static final Pattern SECRET_NAME =
      Pattern.compile("(password|secret|token|\\.key|jaas\\.config|user\\.info)$");

  private final String servers;
  private final String groupPrefix;
  private final Map<String, Object> user;
  private @Nullable Admin admin;

  public Clients(String servers, Map<String, Object> properties) {
    if (servers.contains("@")) {
      throw new TwofoldException(
          "Kafka's servers must look like HOST:PORT. Give credentials in the property sasl.jaas.config.");
    }
    this.servers = servers;
    user = new HashMap<>(properties);
    user.put("bootstrap.servers", servers);
    groupPrefix = Objects.toString(user.remove("group.id"), "twofold");
  }

  public String groupId(String name) {
    return groupPrefix + "." + name;
  }

  public synchronized Admin admin() {
    if (admin == null) {
      Map<String, Object> defaults =
          user.containsKey("request.timeout.ms")
              ? Map.of()
              : Map.of(
                  "request.timeout.ms", PATIENCE_MILLIS, "default.api.timeout.ms", PATIENCE_MILLIS);
      admin = call(() -> Admin.create(config(defaults, Map.of())));
    }
    return admin;
  }

  /**
   * Returns a consumer that reads the partitions that it is told to, and never guesses an offset.
   */
  KafkaConsumer<byte[], byte[]> reader(int bytesPerPartition) {
    return consumer(
        Map.of(
            "max.poll.records",
            20_000,
            "max.partition.fetch.bytes",
            bytesPerPartition,
            "receive.buffer.bytes",
            -1),
        Map.of("auto.offset.reset", "none"));
  }

  /** Returns a consumer that belongs to a group, and is not read from. */
  KafkaConsumer<byte[], byte[]> member(String group) {
    // With the newer protocol, these are the broker's to set.
    Map<String, Object> defaults =
        "consumer".equalsIgnoreCase(String.valueOf(user.get("group.protocol")))
            ? Map.of()
            : Map.of(
                "session.timeout.ms",
                10_000,
                "heartbeat.interval.ms",
                500,
                "partition.assignment.strategy",
                CooperativeStickyAssignor.class.getName());
    return consumer(defaults, Map.of("group.id", group, "auto.offset.reset", "earliest"));
  }

  private KafkaConsumer<byte[], byte[]> consumer(
      Map<String, Object> defaults, Map<String, Object> fixed) {
    Map<String, Object> config = config(defaults, fixed);
    // So that added partitions are noticed soon.
    config.putIfAbsent("metadata.max.age.ms", 3000);
    config.putAll(
        Map.of(
            "isolation.level",
            "read_committed",
            "enable.auto.commit",
            false,
            "allow.auto.create.topics",
            false));
    return call(() ->
        new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer()));
  }

  KafkaProducer<byte[], byte[]> producer(String transactionalId) {
    Map<String, Object> config =
        config(
            Map.of("max.block.ms", PATIENCE_MILLIS),
            Map.of(
                "transactional.id",
                transactionalId,
                "acks",
                "all",
                "enable.idempotence",
                true,
                "partitioner.ignore.keys",
                false));
    return call(
        () -> new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer()));
  }

  private Map<String, Object> config(Map<String, Object> defaults, Map<String, Object> fixed) {
    Map<String, Object> config = new HashMap<>(defaults);
    config.put("enable.metrics.push", false);
    config.putAll(user);
    config.putAll(fixed);
    return config;
  }

  private <T> T call(Supplier<T> making) {
    try {
      return making.get();
    } catch (KafkaException e) {
      throw failure(e);
    }
  }

  <T> T await(Future<T> answer) throws InterruptedException {
    try {
      return answer.get();
    } catch (ExecutionException e) {
      throw failure(e);
    }
  }

  /** Returns a failure without its cause, whose text may quote a credential. */
  TwofoldException failure(Throwable failure) {
    List<Throwable> causes = Throwables.getCausalChain(failure);
    Throwable root = causes.getLast();
    if (Arrays.stream(root.getStackTrace())
        .anyMatch(frame -> frame.getClassName().endsWith(".JaasConfig"))) {
      return new TwofoldException(
          "The Kafka property sasl.jaas.config is malformed. It must look like: MODULE required username=\"NAME\" password=\"SECRET\";");
    }
    String reason =
        causes.stream()
            .filter(cause -> !(cause instanceof ExecutionException))
            .map(Throwable::getMessage)
            .filter(Objects::nonNull)
            .distinct()
            .map(this::withoutSecrets)
            .collect(Collectors.joining(": "));
    if (reason.contains("waiting for a node assignment")) {
      // A listener that expects TLS or SASL just closes the connection.
      reason = "no broker answers. Check the address, and the property security.protocol";
    }
    return causes.stream().anyMatch(Clients::isPassing)
        ? new SourceUnavailableException("Kafka at " + servers + " is unavailable: " + reason, null)
        : new TwofoldException("Kafka at " + servers + " cannot be used: " + reason);
  }

  private String withoutSecrets(String message) {
    String hidden = USER_INFO.matcher(message).replaceAll("://***@");
    for (Map.Entry<String, Object> property : user.entrySet()) {
      String value = String.valueOf(property.getValue());
      if (SECRET_NAME.matcher(property.getKey()).find() && !value.isBlank()) {
        hidden = hidden.replace(value, "***");
      }
    }
    return hidden;
  }

  private static boolean isPassing(Throwable cause) {
    return cause instanceof RetriableException
        || cause instanceof ApplicationRecoverableException
        || cause instanceof InvalidTxnStateException
        || cause instanceof TransactionAbortableException;
  }

  /** Leaves a group in good order even on an interrupted thread, so that others need not wait. */
  static void close(KafkaConsumer<?, ?> consumer) {
    boolean interrupted = Thread.interrupted();
    try {
      consumer.close(
          CloseOptions.timeout(consumer.subscription().isEmpty() ? Duration.ZERO : CLOSE_PATIENCE));
    } catch (KafkaException _) {
      // Its connections are closed all the same.
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public synchronized void close() {
    if (admin != null) {
      admin.close(CLOSE_PATIENCE);
      admin = null;
    }
  }
}
