package dev.twofold.runtime.internal.kurrent;

import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Interest;
import dev.twofold.runtime.source.SourceMismatchException;
import io.grpc.Status;
import io.kurrent.dbclient.ReadAllOptions;
import io.kurrent.dbclient.RecordedEvent;
import io.kurrent.dbclient.SubscribeToAllOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads {@code $all} through a filter on the server. */
final class AllReader implements KurrentFeed.Reader {
  /** Records that the server examines at a time. A narrow filter is slow with the default of 32. */
  private static final int SEARCH_WINDOW = 4096;

  private final Server server;
  private final ServerFilter filter;
  private final Position head;
  private Position reached;
  private Landmark landmark;

  AllReader(Server server, Interest interest, Position reached, Landmark landmark, Position head) {
    this.server = server;
    filter = ServerFilter.of(interest);
    this.reached = reached;
    this.landmark = landmark;
    this.head = head;
  }

  static Position head(ClientSession session) throws Lost, InterruptedException {
    return session
        .readOne(ReadAllOptions.get().backwards().fromEnd())
        .map(last -> Inbox.position(last.getPosition()))
        .orElse(Position.START);
  }

  @Override
  public void subscribe(ClientSession session, Inbox inbox) throws Lost, InterruptedException {
    requireSameLog(session);
    SubscribeToAllOptions options =
        SubscribeToAllOptions.get()
            .filter(
                filter
                    .builder()
                    .withMaxWindow(SEARCH_WINDOW)
                    .withCheckpointer(inbox::onCheckpoint, 10)
                    .build());
    session.subscribe(
        client ->
            client.subscribeToAll(
                inbox,
                reached.equals(Position.START)
                    ? options.fromStart()
                    : options.fromPosition(toClient(reached))),
        inbox);
  }

  /** A server that is asked to start beyond its log just waits, and then skips what is written. */
  private void requireSameLog(ClientSession session) throws Lost, InterruptedException {
    if (landmark.position().isAfter(head)) {
      throw new SourceMismatchException(
          server
              + " ends at position "
              + head
              + ", before the checkpoint at "
              + reached
              + ". It was restored or replaced, or is a follower that lags");
    }
    if (!landmark.position().equals(Position.START) && !holdsLandmark(session)) {
      throw new SourceMismatchException(
          server
              + " has another event at position "
              + landmark.position()
              + " than was read there, so it was restored or replaced");
    }
    // Nothing of ours lay between the last event and the checkpoint, so going back repeats nothing.
    reached = reached.isAfter(head) ? landmark.position() : reached;
  }

  private boolean holdsLandmark(ClientSession session) throws Lost, InterruptedException {
    try {
      Optional<RecordedEvent> found =
          session.readOne(
              ReadAllOptions.get().forwards().fromPosition(toClient(landmark.position())));
      // If a later record comes first, a scavenge has removed this one.
      return found
          .filter(event -> Inbox.position(event.getPosition()).equals(landmark.position()))
          .map(event -> event.getEventId().equals(landmark.eventId()))
          .orElse(true);
    } catch (Lost lost) {
      if (lost.status.getCode() == Status.Code.INVALID_ARGUMENT) {
        return false;
      }
      throw lost;
    }
  }

  @Override
  public Batch batch(List<Inbox.Message> messages, boolean saidCaughtUp) {
    List<SourceEvent> events = new ArrayList<>(messages.size());
    List<Position> positions = new ArrayList<>(messages.size());
    for (Inbox.Message message : messages) {
      if (message instanceof Inbox.Written written) {
        Recorded record = written.original();
        events.add(record.event());
        reached = record.position();
        positions.add(reached);
        landmark = new Landmark(reached, record.event().eventId());
      } else if (message instanceof Inbox.Passed passed) {
        reached = passed.position().isAfter(reached) ? passed.position() : reached;
      }
    }
    // Servers before 23.10 never say that a subscription has caught up.
    boolean caughtUp = saidCaughtUp || !head.isAfter(reached);
    return new Batch(
        events,
        index ->
            new Landmark(positions.get(index), events.get(index).eventId())
                .checkpoint(positions.get(index)),
        landmark.checkpoint(reached),
        caughtUp
            ? 1
            : Math.min(1, (double) Math.max(0, reached.commit()) / Math.max(1, head.commit())),
        caughtUp ? Batch.Tail.CAUGHT_UP : Batch.Tail.MORE);
  }

  private static io.kurrent.dbclient.Position toClient(Position position) {
    return new io.kurrent.dbclient.Position(position.commit(), position.prepare());
  }
}
