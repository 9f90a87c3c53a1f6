package dev.twofold.runtime.internal.kurrent;

import static java.util.Objects.requireNonNull;

import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.Interest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A catch-up subscription, made again whenever it is lost. It reads {@code $all} if the user may,
 * and the projection's own stream if not.
 */
final class KurrentFeed implements Feed {
  /** One subscription's way of reading. */
  interface Reader {
    void subscribe(ClientSession session, Inbox inbox) throws Lost, InterruptedException;

    Batch batch(List<Inbox.Message> messages, boolean caughtUp);
  }

  private final Server server;
  private final Interest interest;

  private Checkpoint reached;
  private boolean caughtUp;
  private String reading = "$all";
  private @Nullable ClientSession session;
  private @Nullable Reader reader;
  private Inbox inbox = new Inbox();
  private @Nullable Lost ended;

  KurrentFeed(Server server, Interest interest, Checkpoint after) {
    this.server = server;
    this.interest = interest;
    reached = after;
  }

  @Override
  public Batch next() throws InterruptedException {
    return server.persist(this::receive);
  }

  private Batch receive() throws Lost, InterruptedException {
    try {
      if (session == null) {
        connect();
      }
      while (ended == null) {
        List<Inbox.Message> messages = inbox.take(!caughtUp);
        if (messages.isEmpty()) {
          // A node that is cut off from its cluster keeps its subscriptions, and has no news.
          requireNonNull(session).probe();
          continue;
        }
        for (Inbox.Message message : messages) {
          caughtUp |= message instanceof Inbox.CaughtUp;
          ended = message instanceof Inbox.Ended end ? end.cause() : ended;
        }
        if (ended == null || messages.size() > 1) {
          Batch batch = requireNonNull(reader).batch(messages, caughtUp);
          caughtUp = batch.tail() == Batch.Tail.CAUGHT_UP;
          reached = batch.end();
          return batch;
        }
      }
      throw ended;
    } catch (Lost lost) {
      close();
      server.rethrowIfFinal(
          lost,
          "read " + reading,
          "Add the user to $admins, or grant read access. A $ce- or $et- stream opens to all users once its system projection has written it");
      throw lost;
    }
  }

  private void connect() throws Lost, InterruptedException {
    Landmark landmark = Landmark.of(reached);
    ClientSession opened = server.newSession();
    session = opened;
    ended = null;
    caughtUp = false;
    reading = "$all";
    try {
      reader =
          new AllReader(server, interest, reached.position(), landmark, AllReader.head(opened));
    } catch (Lost lost) {
      if (lost.status.getCode() != io.grpc.Status.Code.PERMISSION_DENIED) {
        throw lost;
      }
      String stream = StreamReader.onlyStream(server, interest);
      reading = "$all or " + stream;
      reader = new StreamReader(server, stream, reached.position(), landmark);
    }
    inbox = new Inbox();
    reader.subscribe(opened, inbox);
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
