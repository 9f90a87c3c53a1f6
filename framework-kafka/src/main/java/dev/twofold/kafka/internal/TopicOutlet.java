package dev.twofold.kafka.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twofold.runtime.emit.Outgoing;
import dev.twofold.runtime.emit.Outlet;
import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.model.TwofoldException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/**
 * Writes emitted events to a topic. Each transaction also notes its last event with a consumer
 * group, as the text beside an offset, so that what comes again after a crash is passed over.
 */
public final class TopicOutlet implements Outlet {
  private final Clients clients;
  private final Topic topic;
  private final String name;

  /** Made at the first event, since making it fences whoever is writing now. */
  private @Nullable KafkaProducer<byte[], byte[]> producer;

  private @Nullable ConsumerGroupMetadata group;
  private long lastSequence = -1;
  private String lastId = "";

  /** The name is that of the transactions and of the group. */
  public TopicOutlet(Clients clients, Topic topic, String name) {
    this.clients = clients;
    this.topic = topic;
    this.name = name;
  }

  @Override
  public void send(List<Outgoing> events) throws InterruptedException {
    try {
      KafkaProducer<byte[], byte[]> writer = producer == null ? connect() : producer;
      List<Outgoing> unsent = events.stream().filter(this::isUnsent).toList();
      if (unsent.isEmpty()) {
        return;
      }
      Outgoing last = unsent.getLast();
      writer.beginTransaction();
      for (Future<RecordMetadata> sent :
          unsent.stream().map(this::record).map(writer::send).toList()) {
        clients.await(sent);
      }
      writer.sendOffsetsToTransaction(
          Map.of(topic.partition(0), new OffsetAndMetadata(0, last.sequence() + " " + last.id())),
          group);
      writer.commitTransaction();
      lastSequence = last.sequence();
      lastId = last.id().toString();
    } catch (InterruptException _) {
      Thread.interrupted();
      throw new InterruptedException();
    } catch (KafkaException e) {
      throw clients.failure(e);
    }
  }

  private KafkaProducer<byte[], byte[]> connect() {
    producer = clients.producer(name);
    producer.initTransactions();
    KafkaConsumer<byte[], byte[]> consumer = clients.member(name);
    try {
      group = consumer.groupMetadata();
      OffsetAndMetadata note =
          consumer.committed(Set.of(topic.partition(0))).get(topic.partition(0));
      if (note != null) {
        String[] parts = note.metadata().split(" ", 2);
        lastSequence = Long.parseLong(parts[0]);
        lastId = parts[1];
      }
    } finally {
      Clients.close(consumer);
    }
    return producer;
  }

  private boolean isUnsent(Outgoing event) {
    if (event.sequence() == lastSequence && !event.id().toString().equals(lastId)) {
      throw new TwofoldException(
          "The topic "
              + topic.name()
              + " has other events from this projection than this database has sent."
              + " Does another database emit there too? Use that one, or emit to another topic.");
    }
    return event.sequence() > lastSequence;
  }

  private ProducerRecord<byte[], byte[]> record(Outgoing outgoing) {
    EmittedEvent event = outgoing.event();
    ProducerRecord<byte[], byte[]> record =
        new ProducerRecord<>(
            topic.name(), event.streamId().getBytes(UTF_8), event.data().getBytes(UTF_8));
    record
        .headers()
        .add(StandardMapping.TYPE, event.eventType().getBytes(UTF_8))
        .add(StandardMapping.ID, outgoing.id().toString().getBytes(UTF_8));
    if (event.metadata() != null) {
      record.headers().add(StandardMapping.METADATA, event.metadata().getBytes(UTF_8));
    }
    return record;
  }

  @Override
  public void close() {
    if (producer != null) {
      producer.close(Duration.ZERO);
      producer = null;
    }
  }
}
