package dev.twofold.kafka.internal;

import dev.twofold.runtime.internal.replay.Unmapped;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.Offsets;
import dev.twofold.runtime.source.SourceMismatchException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/**
 * Reads some of a topic's partitions, and merges what they already hold by timestamp, so that every
 * replay of the same records sees them in the same order.
 */
public final class TopicFeed implements Feed {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration SILENCE = Duration.ofSeconds(3);
  private static final int FETCH_BYTES = 16 << 20;
  private static final int MIN_PARTITION_BYTES = 64 << 10;

  /** Returns a record's event, or null to pass over it. */
  @FunctionalInterface
  public interface Mapping {
    @Nullable SourceEvent map(ConsumerRecord<byte[], byte[]> record) throws Exception;
  }

  private final Clients clients;
  private final Topic topic;
  private final Watch watch;
  private final Mapping mapper;
  private final boolean readsAll;
  private final int partitionBytes;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final List<Lane> lanes = new ArrayList<>();
  private Offsets reported;
  private boolean caughtUp;

  /** Takes null for all partitions, those that are added later included. */
  public TopicFeed(
      Topic topic,
      Watch watch,
      Mapping mapper,
      @Nullable Set<Integer> partitions,
      Checkpoint after,
      boolean fromEarliest)
      throws InterruptedException {
    clients = topic.clients();
    this.watch = watch;
    this.topic = topic;
    this.mapper = mapper;
    readsAll = partitions == null;
    Offsets stored = Offsets.of(after);
    Topic.Extent extent = topic.extent(stored);
    reported = new Offsets(extent.ends().log(), stored.next());
    for (int number :
        partitions == null
            ? IntStream.range(0, extent.partitions()).boxed().toList()
            : partitions) {
      long start = extent.starts().at(number);
      long from = fromEarliest && stored.at(number) == 0 ? start : stored.at(number);
      if (from < start) {
        throw topic.lost(number, from, start);
      }
      lanes.add(new Lane(topic.partition(number), from, extent.ends().at(number)));
    }
    partitionBytes = Math.clamp(FETCH_BYTES / lanes.size(), MIN_PARTITION_BYTES, Batch.MAX_BYTES);
    consumer = clients.reader(partitionBytes);
    assign();
  }

  private void assign() {
    consumer.assign(lanes.stream().map(lane -> lane.partition).toList());
    lanes.forEach(lane -> consumer.seek(lane.partition, lane.fetched));
  }

  @Override
  public Batch next() throws InterruptedException {
    try {
      for (long since = System.nanoTime(); ; fetch()) {
        Batch batch = merge();
        if (batch != null) {
          watch.heard();
          return batch;
        }
        if (System.nanoTime() - since > SILENCE.toNanos()) {
          watch.look(reported);
          since = System.nanoTime();
        }
      }
    } catch (InterruptException _) {
      Thread.interrupted();
      throw new InterruptedException();
    } catch (OffsetOutOfRangeException e) {
      Offsets starts = topic.extent(reached()).starts();
      for (Lane lane : lanes) {
        int number = lane.partition.partition();
        if (lane.fetched < starts.at(number)) {
          throw topic.lost(number, lane.fetched, starts.at(number));
        }
      }
      throw new SourceMismatchException(
          "the topic " + topic.name() + " has lost records that were read: " + e.getMessage());
    } catch (KafkaException e) {
      throw clients.failure(e);
    }
  }

  private void fetch() {
    boolean live = lanes.stream().noneMatch(Lane::isBehind);
    if (live && readsAll) {
      addNewPartitions();
    }
    // While behind, a fetch of only idle partitions would make the broker wait, and us with it.
    Map<Boolean, List<TopicPartition>> wanted =
        lanes.stream()
            .collect(
                Collectors.partitioningBy(
                    lane -> live || (lane.isBehind() && lane.bytes() < 2L * partitionBytes),
                    Collectors.mapping(lane -> lane.partition, Collectors.toList())));
    consumer.pause(wanted.get(false));
    consumer.resume(wanted.get(true));
    ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
    for (Lane lane : lanes) {
      records.records(lane.partition).forEach(lane::add);
      OffsetAndMetadata next = records.nextOffsets().get(lane.partition);
      if (next != null) {
        lane.fetched = next.offset();
        lane.end = live ? lane.fetched + consumer.currentLag(lane.partition).orElse(0) : lane.end;
      }
    }
  }

  private void addNewPartitions() {
    int count = GroupMember.countPartitions(consumer, topic.name());
    if (count > lanes.size()) {
      IntStream.range(lanes.size(), count)
          .forEach(number -> lanes.add(new Lane(topic.partition(number), 0, 0)));
      assign();
    }
  }

  /** Returns null if there is nothing new to tell. */
  private @Nullable Batch merge() {
    PriorityQueue<Lane> heads = new PriorityQueue<>(Lane.OLDEST_FIRST);
    lanes.stream().filter(lane -> !lane.isEmpty()).forEach(heads::add);
    int room = (int) Math.min(Batch.MAX_EVENTS, lanes.stream().mapToLong(Lane::bytes).sum());
    List<SourceEvent> events = new ArrayList<>(room);
    int[] origins = new int[room];
    long[] offsets = new long[room];
    boolean awaiting = lanes.stream().anyMatch(Lane::isAwaited);
    for (long bytes = 0;
        !awaiting && !heads.isEmpty() && events.size() < room && bytes < Batch.MAX_BYTES; ) {
      Lane lane = heads.remove();
      ConsumerRecord<byte[], byte[]> record = lane.take();
      SourceEvent event = map(record);
      if (event != null) {
        origins[events.size()] = record.partition();
        offsets[events.size()] = record.offset();
        events.add(event);
        bytes += event.size();
      }
      if (!lane.isEmpty()) {
        heads.add(lane);
      }
      awaiting = lane.isAwaited();
    }
    boolean done = heads.isEmpty() && !awaiting;
    Offsets start = reported;
    Offsets end = reached();
    if (events.isEmpty() && (!done || (caughtUp && end.equals(start)))) {
      return null;
    }
    reported = end;
    caughtUp = done;
    return new Batch(
        events,
        index -> after(start, origins, offsets, index),
        end.checkpoint(),
        done ? 1 : fraction(),
        done ? Batch.Tail.CAUGHT_UP : Batch.Tail.MORE,
        index -> origins[index]);
  }

  private @Nullable SourceEvent map(ConsumerRecord<byte[], byte[]> record) {
    try {
      return mapper.map(record);
    } catch (Exception | StackOverflowError | AssertionError | LinkageError e) {
      String stream = e instanceof StandardMapping.Refusal refusal ? refusal.stream : "";
      return Unmapped.event(
          stream,
          record.offset(),
          "The record at offset "
              + record.offset()
              + " in partition "
              + record.partition()
              + " of the topic "
              + record.topic()
              + " is no event: "
              + (e instanceof StandardMapping.Refusal ? e.getMessage() : e));
    }
  }

  private static Checkpoint after(Offsets start, int[] origins, long[] offsets, int index) {
    Map<Integer, Long> next = new HashMap<>(start.next());
    BitSet seen = new BitSet();
    for (int i = index; i >= 0; i--) {
      if (!seen.get(origins[i])) {
        seen.set(origins[i]);
        next.put(origins[i], offsets[i] + 1);
      }
    }
    return new Offsets(start.log(), next).checkpoint();
  }

  private Offsets reached() {
    Map<Integer, Long> next = new HashMap<>(reported.next());
    lanes.forEach(lane -> next.put(lane.partition.partition(), lane.next()));
    return new Offsets(reported.log(), next);
  }

  private double fraction() {
    return (double) lanes.stream().mapToLong(Lane::next).sum()
        / lanes.stream().mapToLong(lane -> Math.max(lane.end, lane.fetched)).sum();
  }

  @Override
  public void close() {
    Clients.close(consumer);
  }
}
