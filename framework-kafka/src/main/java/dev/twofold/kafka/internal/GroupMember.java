package dev.twofold.kafka.internal;

import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.PartitionedSource;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A place in a consumer group. It has a consumer and a thread of its own that read no records, so a
 * long batch or a wait for the database never costs a worker its partitions.
 */
public final class GroupMember implements PartitionedSource.Membership {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration MIRROR_INTERVAL = Duration.ofSeconds(1);
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(5);
  private static final Logger LOG = LoggerFactory.getLogger(GroupMember.class);

  private final Clients clients;
  private final String topic;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private volatile Set<Integer> assigned = Set.of();
  private volatile Set<Integer> partitions = Set.of();
  private volatile Map<Integer, Long> committed = Map.of();
  private volatile @Nullable TwofoldException failure;
  private volatile boolean closed;
  private Map<Integer, Long> mirrored = Map.of();
  private long nextMirror = System.nanoTime();

  public GroupMember(Clients clients, String topic, String group) {
    this.clients = clients;
    this.topic = topic;
    consumer = clients.member(group);
    Thread.ofPlatform().name("twofold-group").daemon().start(this::run);
  }

  private void run() {
    try {
      consumer.subscribe(List.of(topic), new Pausing());
      while (!closed) {
        consumer.poll(POLL);
        int count = countPartitions(consumer, topic);
        if (count > partitions.size()) {
          partitions = IntStream.range(0, count).boxed().collect(Collectors.toUnmodifiableSet());
        }
        assigned =
            consumer.assignment().stream()
                .map(TopicPartition::partition)
                .collect(Collectors.toUnmodifiableSet());
        if (System.nanoTime() - nextMirror >= 0) {
          publish();
        }
      }
      publish();
    } catch (RuntimeException e) {
      failure = clients.failure(e);
    } finally {
      Clients.close(consumer);
      ended.complete(null);
    }
  }

  /** Returns the count from the consumer's own metadata, or 0 while it has none. */
  static int countPartitions(KafkaConsumer<?, ?> consumer, String topic) {
    try {
      return consumer.partitionsFor(topic, POLL).size();
    } catch (RetriableException _) {
      return 0;
    }
  }

  private void publish() {
    Map<Integer, Long> latest = committed;
    if (latest.equals(mirrored) || assigned.isEmpty()) {
      return;
    }
    mirrored = latest;
    nextMirror = System.nanoTime() + MIRROR_INTERVAL.toNanos();
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    latest.forEach((partition, offset) ->
        offsets.put(new TopicPartition(topic, partition), new OffsetAndMetadata(offset)));
    consumer.commitAsync(
        offsets,
        (_, refusal) -> {
          if (refusal != null) {
            LOG.debug("Offsets will be mirrored again: {}", refusal.toString());
            mirrored = Map.of();
          }
        });
  }

  private final class Pausing implements ConsumerRebalanceListener {
    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> added) {
      consumer.pause(added);
      // Any position will do, and having one spares looking it up.
      added.forEach(partition -> consumer.seek(partition, 0));
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> revoked) {
      if (!revoked.isEmpty()) {
        // These would overwrite the next owner's.
        committed = Map.of();
      }
    }
  }

  @Override
  public Set<Integer> assigned() {
    TwofoldException known = failure;
    if (known != null) {
      throw known;
    }
    return assigned;
  }

  @Override
  public Set<Integer> partitions() {
    return partitions;
  }

  @Override
  public void mirror(Map<Integer, Long> offsets) {
    committed = offsets;
  }

  @Override
  public void close() {
    closed = true;
    // Unlike a thread's, this join outlasts the interrupt that is stopping the caller.
    ended.completeOnTimeout(null, STOP_PATIENCE.toMillis(), TimeUnit.MILLISECONDS).join();
  }
}
