package dev.twofold.runtime.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.SourceEvent;
import io.kurrent.dbclient.proto.shared.Shared;
import io.kurrent.dbclient.proto.streams.StreamsOuterClass.ReadResp.ReadEvent.RecordedEvent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;

/** The stand-in's records. It is also the lock of the whole stand-in. */
final class Log {
  static final String LINK = "$>";
  private static final int RECORD_SPACING = 100;

  record Entry(SourceEvent event, Position position, RecordedEvent wire) {}

  final List<Entry> all = new ArrayList<>();

  /** Run after each write. */
  final List<Runnable> watchers = new ArrayList<>();

  private final Map<String, TreeMap<Long, Entry>> streams = new HashMap<>();
  private final Map<String, Long> truncatedBefore = new HashMap<>();
  private boolean notifying;

  /** Writes events that share a commit position. */
  Position write(List<SourceEvent> events) {
    long commit = (long) (all.size() + events.size()) * RECORD_SPACING;
    Position last = Position.START;
    for (SourceEvent event : events) {
      last = new Position(commit, (all.size() + 1L) * RECORD_SPACING);
      Entry entry = new Entry(event, last, wire(event, last));
      all.add(entry);
      stream(event.streamId()).put(event.sequenceNumber(), entry);
    }
    changed();
    return last;
  }

  /** Runs the watchers until they stop writing. */
  void changed() {
    if (notifying) {
      return;
    }
    notifying = true;
    try {
      for (int seen = -1; seen != all.size(); ) {
        seen = all.size();
        List.copyOf(watchers).forEach(Runnable::run);
      }
    } finally {
      notifying = false;
    }
  }

  Position append(String stream, String type, String body, String metadata) {
    return append(stream, type, UUID.randomUUID(), body.getBytes(UTF_8), metadata.getBytes(UTF_8));
  }

  Position append(String stream, String type, UUID id, byte[] body, byte[] metadata) {
    long number = revision(stream) + 1;
    if (isSoftDeleted(stream)) {
      truncate(stream, number);
    }
    return write(
        List.of(
            new SourceEvent(
                stream, type, number, id, SourceEvent.DEFAULT_CREATED, body, metadata)));
  }

  void truncate(String stream, long before) {
    truncatedBefore.put(stream, before);
    append("$$" + stream, "$metadata", "{\"$tb\":" + before + "}", "");
  }

  void tombstone(String stream) {
    write(List.of(SourceEvent.of(stream, "$streamDeleted", Long.MAX_VALUE, "")));
  }

  long revision(String stream) {
    return stream(stream).isEmpty() ? -1 : stream(stream).lastKey();
  }

  boolean isSoftDeleted(String stream) {
    return truncatedBefore.getOrDefault(stream, 0L) == Long.MAX_VALUE;
  }

  boolean isHardDeleted(String stream) {
    return revision(stream) == Long.MAX_VALUE;
  }

  /** Returns all of a stream's records by revision, the hidden ones too. */
  NavigableMap<Long, Entry> stream(String name) {
    return streams.computeIfAbsent(name, _ -> new TreeMap<>());
  }

  /** Returns the records that a read of a stream shows. */
  NavigableMap<Long, Entry> visible(String name) {
    return isHardDeleted(name)
        ? new TreeMap<>()
        : stream(name).tailMap(truncatedBefore.getOrDefault(name, 0L), true);
  }

  /** Returns a link's target, or null if it is gone. */
  Entry resolve(Entry link) {
    String[] parts = link.event().bodyText().split("@", 2);
    return visible(parts[1]).get(Long.parseLong(parts[0]));
  }

  private static RecordedEvent wire(SourceEvent event, Position position) {
    Shared.UUID.Structured.Builder id =
        Shared.UUID
            .Structured
            .newBuilder()
            .setMostSignificantBits(event.eventId().getMostSignificantBits())
            .setLeastSignificantBits(event.eventId().getLeastSignificantBits());
    Instant created = event.created();
    long ticks = created.getEpochSecond() * 10_000_000 + created.getNano() / 100;
    return RecordedEvent.newBuilder()
        .setId(Shared.UUID.newBuilder().setStructured(id))
        .setStreamIdentifier(
            Shared.StreamIdentifier.newBuilder()
                .setStreamName(ByteString.copyFromUtf8(event.streamId())))
        .setStreamRevision(event.sequenceNumber())
        .setCommitPosition(position.commit())
        .setPreparePosition(position.prepare())
        .putMetadata("type", event.eventType())
        .putMetadata(
            "content-type",
            event.eventType().equals(LINK) ? "application/octet-stream" : "application/json")
        .putMetadata("created", Long.toString(ticks))
        .setCustomMetadata(ByteString.copyFrom(event.metadata()))
        .setData(ByteString.copyFrom(event.body()))
        .build();
  }
}
