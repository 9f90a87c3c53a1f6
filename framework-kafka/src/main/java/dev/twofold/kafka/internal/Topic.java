package dev.twofold.kafka.internal;

import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.Offsets;
import dev.twofold.runtime.source.SourceMismatchException;
import dev.twofold.runtime.source.SourceUnavailableException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** What the brokers say about a topic. */
public record Topic(Clients clients, String name) {
  /** The topic's partitions, and the offsets between which they hold committed records. */
  public record Extent(int partitions, Offsets starts, Offsets ends) {}

  /** Returns the topic as it is now, and throws unless the stored offsets are a place in it. */
  public Extent extent(Offsets stored) throws InterruptedException {
    TopicDescription description = requireSame(stored);
    String log = log(description);
    int partitions = description.partitions().size();
    Offsets starts = offsets(log, partitions, OffsetSpec.earliest());
    Offsets ends = offsets(log, partitions, OffsetSpec.latest());
    stored
        .next()
        .forEach((partition, offset) -> {
          if (offset > ends.at(partition)) {
            throw new SourceMismatchException(
                "partition "
                    + partition
                    + " of "
                    + name
                    + " was read up to offset "
                    + offset
                    + ", but now ends at "
                    + ends.at(partition));
          }
        });
    return new Extent(partitions, starts, ends);
  }

  /** Returns the topic, and throws unless it is the one that the offsets are from. */
  TopicDescription requireSame(Offsets stored) throws InterruptedException {
    TopicDescription description = describe().orElseThrow(this::missing);
    String log = log(description);
    if (!stored.log().isEmpty() && !stored.log().equals(log)) {
      throw new SourceMismatchException("it is from the topic " + stored.log() + ", not " + log);
    }
    return description;
  }

  /** A topic that is deleted and made again has the same name, but another id. */
  private String log(TopicDescription description) {
    return name + " (" + description.topicId() + ")";
  }

  /** Returns what tells the topic from any other, if it exists. */
  public Optional<Uuid> id() throws InterruptedException {
    return describe().map(TopicDescription::topicId);
  }

  /** It counts as an outage, so that workers may start before the topic is made. */
  public SourceUnavailableException missing() {
    return new SourceUnavailableException("Kafka has no topic named " + name, null);
  }

  private Optional<TopicDescription> describe() throws InterruptedException {
    try {
      return Optional.ofNullable(
          clients.admin().describeTopics(List.of(name)).allTopicNames().get().get(name));
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UnknownTopicOrPartitionException) {
        return Optional.empty();
      }
      throw clients.failure(e);
    }
  }

  private Offsets offsets(String log, int partitions, OffsetSpec which)
      throws InterruptedException {
    Map<TopicPartition, OffsetSpec> asked =
        IntStream.range(0, partitions)
            .boxed()
            .collect(Collectors.toMap(this::partition, _ -> which));
    Map<Integer, Long> offsets = new HashMap<>();
    clients
        .await(
            clients
                .admin()
                .listOffsets(asked, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
                .all())
        .forEach((partition, answer) -> offsets.put(partition.partition(), answer.offset()));
    return new Offsets(log, offsets);
  }

  TopicPartition partition(int number) {
    return new TopicPartition(name, number);
  }

  TwofoldException lost(int partition, long needed, long start) {
    return new TwofoldException(
        "Offsets "
            + needed
            + " to "
            + (start - 1)
            + " in partition "
            + partition
            + " of the topic "
            + name
            + " were lost to retention or deleted before they were read, so the read model would be incomplete."
            + " To build it from what is left, cancel any unfinished rebuild and rebuild with --from-earliest.");
  }
}
