package dev.twofold.kafka;

import dev.twofold.kafka.internal.Clients;
import dev.twofold.kafka.internal.GroupMember;
import dev.twofold.kafka.internal.Topic;
import dev.twofold.kafka.internal.TopicFeed;
import dev.twofold.kafka.internal.TopicOutlet;
import dev.twofold.kafka.internal.Watch;
import dev.twofold.runtime.emit.Destination;
import dev.twofold.runtime.emit.Outlet;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.Interest;
import dev.twofold.runtime.source.Offsets;
import dev.twofold.runtime.source.PartitionedSource;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.Uuid;

/**
 * A Kafka topic as the source of events. Processes that share a database share its partitions.
 *
 * <pre>{@code
 * Twofold.builder()
 *     .source(KafkaSource.builder("localhost:9092", "events").build())
 *     .database("jdbc:postgresql://localhost/shop")
 *     .build()
 *     .start();
 * }</pre>
 */
public final class KafkaSource implements PartitionedSource, Destination {
  private final Clients clients;
  private final Topic topic;
  private final Watch watch;
  private final RecordMapper mapper;
  private final boolean oneWorker;
  private final boolean fromEarliest;
  private final String emitTopic;

  private KafkaSource(Builder builder) {
    clients = new Clients(builder.servers, builder.properties);
    topic = new Topic(clients, builder.topic);
    watch = new Watch(topic);
    mapper = builder.mapper;
    oneWorker = builder.oneWorker;
    fromEarliest = builder.fromEarliest;
    emitTopic = builder.emitTopic;
  }

  /** Returns a builder for a topic, on brokers given as {@code HOST:PORT} with commas between. */
  public static Builder builder(String bootstrapServers, String topic) {
    return new Builder(bootstrapServers, topic);
  }

  @Override
  public Feed open(Interest interest, Checkpoint after) throws InterruptedException {
    return new TopicFeed(topic, watch, mapper::map, null, after, fromEarliest);
  }

  @Override
  public Feed openPartitions(Set<Integer> partitions, Checkpoint after)
      throws InterruptedException {
    return new TopicFeed(topic, watch, mapper::map, partitions, after, fromEarliest);
  }

  @Override
  public Outlet open(ProjectionDefinition<?> projection) throws InterruptedException {
    Topic target = new Topic(clients, emitTopic);
    String from = topic.id().orElseThrow(topic::missing).toString();
    // Waiting for it, as for an outage, would never end a run.
    Uuid to =
        target
            .id()
            .orElseThrow(() ->
                new TwofoldException(
                    projection.name()
                        + " emits to the topic "
                        + emitTopic
                        + ", which does not exist. Create it, or name another with --emit-topic."));
    return new TopicOutlet(
        clients, target, clients.groupId(projection.name() + ".emit." + from + "." + to));
  }

  @Override
  public Offsets ends(Checkpoint stored) throws InterruptedException {
    return topic.extent(Offsets.of(stored)).ends();
  }

  @Override
  public Membership join(String group) {
    return new GroupMember(clients, topic.name(), clients.groupId(group));
  }

  @Override
  public void forget(String group) {
    // Kafka refuses while old workers are still members, and then lets the group expire by itself.
    clients.admin().deleteConsumerGroups(List.of(clients.groupId(group)));
  }

  @Override
  public Optional<String> outage() {
    return watch.outage();
  }

  @Override
  public boolean needsOneWorker() {
    return oneWorker;
  }

  @Override
  public String toString() {
    return "Kafka";
  }

  @Override
  public void close() {
    clients.close();
  }

  /** Collects the settings of a {@link KafkaSource}. */
  public static final class Builder {
    private final String servers;
    private final String topic;
    private final Map<String, Object> properties = new HashMap<>();
    private RecordMapper mapper = RecordMapper.standard();
    private boolean oneWorker;
    private boolean fromEarliest;
    private String emitTopic;

    private Builder(String servers, String topic) {
      this.servers = servers;
      this.topic = topic;
      emitTopic = topic + "-emitted";
    }

    /**
     * Sets a property of Kafka's clients, such as {@code security.protocol}. {@code group.id} sets
     * the start of the groups' names. Those on which exactness depends cannot be changed.
     */
    public Builder property(String name, Object value) {
      properties.put(name, value);
      return this;
    }

    /** Sets each of these as {@link #property} does. */
    public Builder properties(Map<?, ?> all) {
      all.forEach((name, value) -> property(name.toString(), value));
      return this;
    }

    /** Sets how records become events. The default is {@link RecordMapper#standard}. */
    public Builder mapper(RecordMapper mapper) {
      this.mapper = mapper;
      return this;
    }

    /**
     * Runs each projection on one worker that merges the partitions by timestamp, for a topic in
     * which a stream's events are not all in one partition.
     */
    public Builder oneWorker() {
      oneWorker = true;
      return this;
    }

    /**
     * Lets a first run or a rebuild begin at the earliest records that retention has left. Records
     * that a partition loses after it has been read from are still an error.
     */
    public Builder fromEarliest() {
      fromEarliest = true;
      return this;
    }

    /** Sets the topic for emitted events. The default is the source's name and {@code -emitted}. */
    public Builder emitTopic(String name) {
      emitTopic = name;
      return this;
    }

    /** Returns the source. It connects when it is first read. */
    public KafkaSource build() {
      return new KafkaSource(this);
    }
  }
}
