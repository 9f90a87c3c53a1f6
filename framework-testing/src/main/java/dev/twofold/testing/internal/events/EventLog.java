package dev.twofold.testing.internal.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twofold.runtime.model.SourceEvent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Numbers made-up events in their streams, as a server would. */
public final class EventLog {
  private final List<SourceEvent> events = new ArrayList<>();
  private final Map<String, Long> lastNumbers = new HashMap<>();

  /** An event that has no number yet. Its body and metadata are JSON, or empty. */
  public record Entry(
      String stream, String type, UUID id, Instant created, String body, String metadata) {
    /** Returns the event with which KurrentDB records that a stream was deleted. */
    public static Entry deletion(String stream, Instant created) {
      String truncateAll = "{\"$tb\":" + Long.MAX_VALUE + "}";
      return new Entry(
          "$$" + stream, "$metadata", SourceEvent.DEFAULT_ID, created, truncateAll, "");
    }
  }

  /** Starts with events that have their numbers. */
  public EventLog(List<SourceEvent> start) {
    events.addAll(start);
    start.forEach(event -> lastNumbers.put(event.streamId(), event.sequenceNumber()));
  }

  /** Appends an event to its stream. */
  public void append(Entry entry) {
    events.add(
        new SourceEvent(
            entry.stream(),
            entry.type(),
            lastNumbers.merge(entry.stream(), 0L, (last, _) -> last + 1),
            entry.id(),
            entry.created(),
            entry.body().getBytes(UTF_8),
            entry.metadata().getBytes(UTF_8)));
  }

  /** Returns the events so far. */
  public List<SourceEvent> events() {
    return List.copyOf(events);
  }
}
