package dev.twofold.runtime.internal.kurrent;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twofold.runtime.emit.Outgoing;
import dev.twofold.runtime.internal.emit.EventIds;
import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.model.TwofoldException;
import io.kurrent.dbclient.EventData;
import io.kurrent.dbclient.EventDataBuilder;
import io.kurrent.dbclient.ReadStreamOptions;
import io.kurrent.dbclient.RecordedEvent;
import io.kurrent.dbclient.StreamState;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/**
 * Appends to one stream exactly once. Each append expects the revision up to which the stream is
 * accounted for. The server then recognises a repeat, or reports a conflict, after which the
 * stream's own ids show what has arrived.
 */
final class EmittedStream {
  private static final int PAGE = 256;

  private final String projection;
  private final EventIds ids;
  private final String name;

  /** No event up to here is one that is still to be sent. */
  private long revision = -1;

  /** Whether the revision comes from the server, rather than from hoping that the stream is new. */
  private boolean located;

  /** The highest sequence number that was given to this object. */
  private long highestSent = -1;

  EmittedStream(String projection, EventIds ids, String name) {
    this.projection = projection;
    this.ids = ids;
    this.name = name;
  }

  /** Returns the last event's revision, or -1 if it was written earlier and has been truncated. */
  long append(ClientSession session, List<Outgoing> events) throws Lost, InterruptedException {
    if (events.get(0).sequence() <= highestSent) {
      // The revision may lie past these events, and the server would then take them again.
      revision = -1;
      located = false;
    }
    highestSent = Math.max(highestSent, events.get(events.size() - 1).sequence());
    Deque<Outgoing> pending = new ArrayDeque<>(events);
    long at = revision;
    while (true) {
      ClientSession.Appended outcome =
          session.append(
              name,
              at < 0 ? StreamState.noStream() : StreamState.streamRevision(at),
              pending.stream().map(EmittedStream::toClient).toList());
      if (outcome.accepted()) {
        return settle(outcome.revision());
      }
      if (!located || outcome.revision() < at) {
        at = lastBefore(session, pending.element().sequence());
      }
      for (var page = after(session, at); !page.isEmpty(); page = after(session, at)) {
        for (RecordedEvent event : page) {
          account(event, event.getRevision() > at + 1, pending);
          if (pending.isEmpty()) {
            boolean found = event.getEventId().equals(events.get(events.size() - 1).id());
            settle(found ? event.getRevision() : at);
            return found ? revision : -1;
          }
          at = event.getRevision();
        }
      }
      // Truncation may hide the stream's last events.
      at = Math.max(at, outcome.revision());
    }
  }

  private long settle(long reached) {
    located = true;
    revision = reached;
    return reached;
  }

  private List<RecordedEvent> after(ClientSession session, long at)
      throws Lost, InterruptedException {
    return session.read(name, ReadStreamOptions.get().fromRevision(at + 1).maxCount(PAGE));
  }

  /** Returns the revision of our last event before a sequence number, or -1. */
  private long lastBefore(ClientSession session, long sequence) throws Lost, InterruptedException {
    ReadStreamOptions options = ReadStreamOptions.get().backwards().fromEnd().maxCount(4);
    for (var page = session.read(name, options);
        !page.isEmpty();
        page = session.read(name, options)) {
      for (RecordedEvent event : page) {
        if (ids.isOwn(event.getEventId()) && EventIds.sequenceOf(event.getEventId()) < sequence) {
          return event.getRevision();
        }
      }
      long oldest = page.get(page.size() - 1).getRevision();
      if (oldest == 0) {
        break;
      }
      options = options.fromRevision(oldest - 1).maxCount(PAGE);
    }
    return -1;
  }

  /** Takes an event of the stream off those that are to be sent. */
  private void account(RecordedEvent event, boolean afterGap, Deque<Outgoing> pending) {
    if (!ids.isOwn(event.getEventId())) {
      JsonNode metadata = Records.json(event.getUserMetadata());
      if (metadata.has("$v") || metadata.has("$causedBy")) {
        throw refusal(
            event,
            "a script on the server wrote it. A script faults when another writer joins it, and the same events could be there twice");
      }
      return;
    }
    long sequence = EventIds.sequenceOf(event.getEventId());
    while (afterGap && !pending.isEmpty() && pending.element().sequence() < sequence) {
      pending.remove();
    }
    if (pending.isEmpty() || sequence < pending.element().sequence()) {
      return;
    }
    if (!pending.remove().id().equals(event.getEventId())) {
      throw refusal(
          event,
          "it emitted that from another store, with other logic or other events. Carry on with that store");
    }
  }

  private TwofoldException refusal(RecordedEvent event, String reason) {
    return new TwofoldException(
        "%s does not append after %d@%s: %s. Otherwise emit to another stream, or delete this one."
            .formatted(projection, event.getRevision(), name, reason));
  }

  private static EventData toClient(Outgoing outgoing) {
    EmittedEvent event = outgoing.event();
    return EventDataBuilder.binary(
            outgoing.id(), event.eventType(), event.data().getBytes(UTF_8), !event.isLink())
        .metadataAsBytes(Objects.requireNonNullElse(event.metadata(), "").getBytes(UTF_8))
        .build();
  }
}
