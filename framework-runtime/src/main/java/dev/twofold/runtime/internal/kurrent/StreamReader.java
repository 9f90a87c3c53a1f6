package dev.twofold.runtime.internal.kurrent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.Interest;
import dev.twofold.runtime.source.Selection;
import dev.twofold.runtime.source.SourceMismatchException;
import dev.twofold.runtime.spi.Selector;
import io.kurrent.dbclient.ReadStreamOptions;
import io.kurrent.dbclient.RecordedEvent;
import io.kurrent.dbclient.ResolvedEvent;
import io.kurrent.dbclient.SubscribeToStreamOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Reads one stream, for a user who may not read {@code $all}. Checkpoints still hold the events'
 * own positions in {@code $all}. That shows a second link to the same event, and lets a projection
 * carry on when the user's rights change.
 */
final class StreamReader implements KurrentFeed.Reader {
  private final Server server;
  private final String stream;
  private final boolean holdsLinks;
  private final Selection selection;
  private Position reached;
  private Landmark landmark;
  private long revision;
  private long head = -1;

  StreamReader(Server server, String stream, Position reached, Landmark landmark) {
    this.server = server;
    this.stream = stream;
    holdsLinks = stream.startsWith("$ce-") || stream.startsWith("$et-");
    selection = Selection.of(Selector.streams(stream));
    this.reached = reached;
    this.landmark = landmark;
    revision = landmark.revision();
  }

  /** Returns the one stream that holds all that is needed, or says why there is none. */
  static String onlyStream(Server server, Interest interest) {
    Set<String> streams = new TreeSet<>();
    for (Interest.Need need : interest.needs()) {
      Selector selector = need.selector();
      if (selector.kind() == Selector.Kind.ALL) {
        throw needsAll(server, "@FromAll reads it");
      }
      for (String name : selector.names()) {
        String stream = selector.kind() == Selector.Kind.CATEGORIES ? "$ce-" + name : name;
        if (need.deletions() && !stream.startsWith("$ce-")) {
          throw needsAll(server, stream + " does not show the deletions that @WhenDeleted needs");
        }
        if (stream.startsWith("$ce-") && stream.indexOf('-', "$ce-".length()) >= 0) {
          throw needsAll(server, "the server's categories end at the first dash");
        }
        streams.add(stream);
      }
    }
    if (streams.size() != 1) {
      throw needsAll(server, "only it has the order between " + String.join(" and ", streams));
    }
    return streams.iterator().next();
  }

  private static TwofoldException needsAll(Server server, String reason) {
    return new TwofoldException(
        server
            + " does not let this user read $all, and "
            + reason
            + ". Add the user to $admins, or grant read access to $all.");
  }

  @Override
  public void subscribe(ClientSession session, Inbox inbox) throws Lost, InterruptedException {
    List<RecordedEvent> last =
        session.read(stream, ReadStreamOptions.get().backwards().fromEnd().maxCount(1));
    head = last.isEmpty() ? -1 : last.get(0).getRevision();
    // A stream that shows nothing may only have been truncated.
    if (!last.isEmpty() && revision > head) {
      throw new SourceMismatchException(
          "%s ends %s at event %d, before the checkpoint at %d. It was restored or replaced"
              .formatted(server, stream, head, revision));
    }
    SubscribeToStreamOptions options = SubscribeToStreamOptions.get().resolveLinkTos(holdsLinks);
    if (revision >= 0) {
      requireSameEvent(session);
    }
    session.subscribe(
        client ->
            client.subscribeToStream(
                stream, inbox, revision < 0 ? options.fromStart() : options.fromRevision(revision)),
        inbox);
  }

  private void requireSameEvent(ClientSession session) throws Lost, InterruptedException {
    for (ResolvedEvent found :
        session.readResolved(
            stream,
            ReadStreamOptions.get()
                .fromRevision(revision)
                .maxCount(1)
                .resolveLinkTos(holdsLinks))) {
      RecordedEvent event = found.getEvent();
      if (event != null
          && found.getOriginalEvent().getRevision() == landmark.revision()
          && !event.getEventId().equals(landmark.eventId())) {
        throw new SourceMismatchException(
            "%s has another event at %d@%s than was read there, so it was restored or replaced"
                .formatted(server, revision, stream));
      }
    }
  }

  @Override
  public Batch batch(List<Inbox.Message> messages, boolean saidCaughtUp) {
    List<SourceEvent> events = new ArrayList<>();
    List<Checkpoint> checkpoints = new ArrayList<>();
    for (Inbox.Message message : messages) {
      if (message instanceof Inbox.Written written) {
        revision = written.original().event().sequenceNumber();
        SourceEvent event = accept(written);
        if (event != null) {
          events.add(event);
          checkpoints.add(landmark.checkpoint(reached));
        }
      }
    }
    boolean caughtUp = saidCaughtUp || revision >= head;
    return new Batch(
        events,
        checkpoints::get,
        landmark.checkpoint(reached),
        caughtUp ? 1 : (revision + 1.0) / (head + 1),
        caughtUp ? Batch.Tail.CAUGHT_UP : Batch.Tail.MORE);
  }

  /** Returns the event that a record stands for, unless it is gone, foreign or already read. */
  private @Nullable SourceEvent accept(Inbox.Written record) {
    Recorded link = record.link();
    JsonNode notes =
        link == null ? MissingNode.getInstance() : Records.json(link.event().metadata());
    if (link != null && notes.has("$deleted")) {
      return deletion(link.event(), notes);
    }
    Recorded target = record.target();
    if (target == null) {
      return null;
    }
    SourceEvent event = target.event();
    if (!selection.includes(event.streamId(), event.eventType())
        || !advanceTo(target.position(), event)) {
      return null;
    }
    landmark = new Landmark(target.position(), event.eventId(), revision);
    return event;
  }

  /** The link's metadata names the stream, and the position of the record that deleted it. */
  private @Nullable SourceEvent deletion(SourceEvent link, JsonNode notes) {
    if (!advanceTo(new Position(notes.path("$c").asLong(-1), notes.path("$p").asLong(-1)), link)) {
      return null;
    }
    return new SourceEvent(
        notes.path("$o").asText(),
        "$streamDeleted",
        Long.MAX_VALUE,
        link.eventId(),
        link.created(),
        new byte[0],
        new byte[0]);
  }

  private boolean advanceTo(Position position, SourceEvent event) {
    if (position.commit() < 0) {
      throw needsAll(
          server, "it gives no position for " + event.sequenceNumber() + "@" + event.streamId());
    }
    boolean isNew = position.isAfter(reached);
    reached = isNew ? position : reached;
    return isNew;
  }
}
