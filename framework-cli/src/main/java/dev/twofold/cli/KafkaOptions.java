package dev.twofold.cli;

import dev.twofold.kafka.KafkaSource;
import dev.twofold.runtime.model.TwofoldException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A Kafka topic as the source. */
final class KafkaOptions {
  @Option(names = "--kafka", paramLabel = "HOST:PORT", description = "Kafka's bootstrap servers.")
  @Nullable String servers;

  @Option(names = "--topic", paramLabel = "TOPIC", description = "The Kafka topic to read.")
  @Nullable String topic;

  @Option(
      names = "--kafka-config",
      paramLabel = "FILE",
      description = "A file of Kafka client properties, such as for TLS and SASL.")
  @Nullable Path config;

  @Option(
      names = "--kafka-property",
      paramLabel = "NAME=VALUE",
      description = "A Kafka client property. It overrides the file's.")
  Map<String, String> properties = new HashMap<>();

  @Option(
      names = "--one-worker",
      description = "Let one worker read all of the topic's partitions, merged by timestamp.")
  boolean oneWorker;

  @Option(
      names = "--from-earliest",
      description = "Let a first run or a rebuild begin at what the topic's retention has left.")
  boolean fromEarliest;

  @Option(
      names = "--emit-topic",
      paramLabel = "TOPIC",
      description = "The topic that --emit writes to. Default: TOPIC-emitted.")
  @Nullable String emitTopic;

  boolean isGiven() {
    return servers != null
        || topic != null
        || config != null
        || !properties.isEmpty()
        || oneWorker
        || fromEarliest
        || emitTopic != null;
  }

  KafkaSource source(Task command) throws IOException {
    if (servers == null || topic == null) {
      throw command.wrongUsage("To read from Kafka, give both --kafka HOST:PORT and --topic TOPIC");
    }
    KafkaSource.Builder source = KafkaSource.builder(servers, topic);
    if (config != null) {
      source.properties(read(config));
    }
    if (oneWorker) {
      source.oneWorker();
    }
    if (fromEarliest) {
      source.fromEarliest();
    }
    if (emitTopic != null) {
      source.emitTopic(emitTopic);
    }
    return source.properties(properties).build();
  }

  private static Properties read(Path file) throws IOException {
    Properties read = new Properties();
    try {
      read.load(new StringReader(TextFile.read(file)));
    } catch (IllegalArgumentException _) {
      throw new TwofoldException(
          file + " must be a Java properties file, with each backslash doubled");
    }
    return read;
  }
}
