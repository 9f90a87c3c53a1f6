package dev.twofold.runtime.source;

import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.SourceEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A source in memory, for tests and trials. Running projections follow what is appended. */
public final class MemoryEvents implements EventSource {
  private final String token = "memory:" + UUID.randomUUID();
  private final List<SourceEvent> events = new ArrayList<>();
  private final Map<String, Long> lastNumbers = new HashMap<>();

  /** Creates an empty source. */
  public MemoryEvents() {}

  /** Returns a source that starts with these events. */
  public static MemoryEvents of(List<SourceEvent> events) {
    MemoryEvents source = new MemoryEvents();
    events.forEach(source::append);
    return source;
  }

  /** Appends the stream's next event, whose body is JSON, and returns its position. */
  public synchronized Position append(String streamId, String eventType, String body) {
    return append(
        SourceEvent.of(streamId, eventType, lastNumbers.getOrDefault(streamId, -1L) + 1, body));
  }

  /** Appends an event as it is, and returns its position. */
  public synchronized Position append(SourceEvent event) {
    events.add(event);
    lastNumbers.put(event.streamId(), event.sequenceNumber());
    notifyAll();
    return Position.of(events.size());
  }

  @Override
  public Feed open(Interest interest, Checkpoint after) {
    if (!after.equals(Checkpoint.START) && !after.token().equals(token)) {
      throw new SourceMismatchException("these events in memory did not give it");
    }
    return new Feed() {
      private int read = (int) Math.max(0, after.position().commit());
      private boolean caughtUp;

      @Override
      public Batch next() throws InterruptedException {
        Batch batch = batchFrom(read, caughtUp);
        read += batch.events().size();
        caughtUp = batch.tail() == Batch.Tail.CAUGHT_UP;
        return batch;
      }

      @Override
      public void close() {}
    };
  }

  private synchronized Batch batchFrom(int from, boolean awaitEvent) throws InterruptedException {
    while (awaitEvent && from == events.size()) {
      wait();
    }
    int to = from;
    for (long bytes = 0;
        to < events.size() && to - from < Batch.MAX_EVENTS && bytes < Batch.MAX_BYTES;
        to++) {
      bytes += events.get(to).size();
    }
    boolean last = to == events.size();
    return new Batch(
        new ArrayList<>(events.subList(from, to)),
        index -> after(from + index + 1),
        after(to),
        last ? 1 : (double) to / events.size(),
        last ? Batch.Tail.CAUGHT_UP : Batch.Tail.MORE);
  }

  private Checkpoint after(int count) {
    return count == 0 ? Checkpoint.START : new Checkpoint(Position.of(count), token);
  }
}
