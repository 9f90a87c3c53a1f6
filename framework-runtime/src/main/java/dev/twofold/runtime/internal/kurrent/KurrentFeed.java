package dev.twofold.runtime.internal.kurrent;

import dev.failsafe.RetryPolicy;
import dev.twofold.runtime.internal.retry.Retries;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.Interest;
import dev.twofold.runtime.source.SourceMismatchException;
import io.grpc.Status;
import io.kurrent.dbclient.ReadAllOptions;
import io.kurrent.dbclient.RecordedEvent;
import io.kurrent.dbclient.SubscribeToAllOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A filtered catch-up subscription to {@code $all}, made again whenever it is lost. */
final class KurrentFeed implements Feed {
  private static final Logger LOG = LoggerFactory.getLogger(KurrentFeed.class);

  /** Records that the server examines at a time. A narrow filter is slow with the default of 32. */
  private static final int SEARCH_WINDOW = 4096;

  private final KurrentSource source;
  private final ServerFilter filter;
  private Position reached;
  private Landmark landmark;
  private Position head = Position.START;
  private boolean caughtUp;
  private @Nullable ClientSession session;
  private Inbox inbox = new Inbox();
  private ClientSession.@Nullable Lost ended;

  KurrentFeed(KurrentSource source, Interest interest, Checkpoint after) {
    this.source = source;
    filter = ServerFilter.of(interest);
    reached = after.position();
    landmark = Landmark.of(after);
  }

  @Override
  public Batch next() throws InterruptedException {
    RetryPolicy<Object> reconnect =
        RetryPolicy.builder()
            .handle(ClientSession.Lost.class)
            .withMaxRetries(-1)
            .withBackoff(Duration.ofMillis(50), Duration.ofSeconds(5))
            .onRetry(
                retry ->
                    LOG.warn(
                        "Reconnecting to {}: {}", source, retry.getLastException().getMessage()))
            .build();
    return Retries.get(reconnect, this::receive);
  }

  private Batch receive() throws ClientSession.Lost, InterruptedException {
    try {
      if (session == null) {
        connect();
      }
      while (ended == null) {
        List<Inbox.Message> messages = inbox.take(!caughtUp);
        Batch batch = batch(messages);
        if (ended == null || messages.size() > 1) {
          return batch;
        }
      }
      throw ended;
    } catch (ClientSession.Lost lost) {
      close();
      source.rethrowIfFinal(lost);
      throw lost;
    }
  }

  private void connect() throws ClientSession.Lost, InterruptedException {
    ClientSession opened = source.newSession();
    session = opened;
    ended = null;
    caughtUp = false;
    head =
        opened
            .readOne(ReadAllOptions.get().backwards().fromEnd())
            .map(last -> Inbox.position(last.getPosition()))
            .orElse(Position.START);
    source.answered();
    requireSameLog(opened);
    Inbox messages = new Inbox();
    inbox = messages;
    SubscribeToAllOptions options =
        SubscribeToAllOptions.get()
            .filter(
                filter
                    .builder()
                    .withMaxWindow(SEARCH_WINDOW)
                    .withCheckpointer(messages::onCheckpoint, 10)
                    .build());
    opened.subscribe(
        reached.equals(Position.START)
            ? options.fromStart()
            : options.fromPosition(toClient(reached)),
        messages,
        lost -> messages.add(new Inbox.Ended(lost), 0));
  }

  /** A server that is asked to start beyond its log just waits, and then skips what is written. */
  private void requireSameLog(ClientSession opened)
      throws ClientSession.Lost, InterruptedException {
    if (landmark.position().isAfter(head)) {
      throw new SourceMismatchException(
          source
              + " ends at position "
              + head
              + ", before the checkpoint at "
              + reached
              + ". It was restored or replaced, or is a follower that lags");
    }
    if (!landmark.equals(Landmark.NONE) && !holdsLandmark(opened)) {
      throw new SourceMismatchException(
          source
              + " has another event at position "
              + landmark.position()
              + " than was read there, so it was restored or replaced");
    }
    // Nothing of ours lay between the last event and the checkpoint, so going back repeats nothing.
    reached = reached.isAfter(head) ? landmark.position() : reached;
  }

  private boolean holdsLandmark(ClientSession opened)
      throws ClientSession.Lost, InterruptedException {
    try {
      Optional<RecordedEvent> found =
          opened.readOne(
              ReadAllOptions.get().forwards().fromPosition(toClient(landmark.position())));
      // If a later record comes first, a scavenge has removed this one.
      return found
          .filter(event -> Inbox.position(event.getPosition()).equals(landmark.position()))
          .map(event -> event.getEventId().equals(landmark.eventId()))
          .orElse(true);
    } catch (ClientSession.Lost lost) {
      if (lost.status.getCode() == Status.Code.INVALID_ARGUMENT) {
        return false;
      }
      throw lost;
    }
  }

  private Batch batch(List<Inbox.Message> messages) {
    List<SourceEvent> events = new ArrayList<>(messages.size());
    List<Position> positions = new ArrayList<>(messages.size());
    for (Inbox.Message message : messages) {
      if (message instanceof Inbox.Written written) {
        events.add(written.event());
        positions.add(written.position());
        reached = written.position();
        landmark = new Landmark(reached, written.event().eventId());
      } else if (message instanceof Inbox.Passed passed) {
        reached = passed.position().isAfter(reached) ? passed.position() : reached;
      } else if (message instanceof Inbox.Ended end) {
        ended = end.cause();
      } else {
        caughtUp = true;
      }
    }
    // Servers before 23.10 never say that a subscription has caught up.
    caughtUp |= ended == null && !head.isAfter(reached);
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

  @Override
  public void close() {
    inbox.close();
    if (session != null) {
      session.close();
      session = null;
    }
  }
}
