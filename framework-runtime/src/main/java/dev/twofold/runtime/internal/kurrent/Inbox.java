package dev.twofold.runtime.internal.kurrent;

import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.source.Batch;
import io.kurrent.dbclient.Subscription;
import io.kurrent.dbclient.SubscriptionListener;
import io.kurrent.dbclient.proto.streams.StreamsOuterClass.ReadResp;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What one subscription has sent, in order. It blocks the client when full, which slows the server.
 */
final class Inbox extends SubscriptionListener {
  /** Something that a subscription sent. */
  sealed interface Message {}

  /** An event, or a resolved link with its target unless that is gone. */
  record Written(@Nullable Recorded target, @Nullable Recorded link) implements Message {
    /** Returns the record that the subscription came to. */
    Recorded original() {
      return Objects.requireNonNull(link == null ? target : link);
    }
  }

  /** The server has looked this far, and has sent all that matched. */
  record Passed(Position position) implements Message {}

  record CaughtUp() implements Message {}

  record Ended(Lost cause) implements Message {}

  private static final Duration SILENCE = Duration.ofSeconds(3);

  private List<Message> messages = new ArrayList<>();
  private long bytes;
  private boolean closed;

  void onEvent(ReadResp.ReadEvent wire) {
    Recorded target = wire.hasEvent() ? Recorded.of(wire.getEvent()) : null;
    Written written = new Written(target, wire.hasLink() ? Recorded.of(wire.getLink()) : null);
    add(written, (target == null ? written.original() : target).event().size());
  }

  @Override
  public void onCaughtUp(
      Subscription subscription,
      Instant time,
      @Nullable Long revision,
      io.kurrent.dbclient.@Nullable Position position) {
    add(new CaughtUp(), 0);
  }

  CompletableFuture<Void> onCheckpoint(
      Subscription subscription, io.kurrent.dbclient.Position position) {
    add(new Passed(position(position)), 0);
    return CompletableFuture.completedFuture(null);
  }

  static Position position(io.kurrent.dbclient.Position position) {
    return new Position(position.getCommitUnsigned(), position.getPrepareUnsigned());
  }

  synchronized void add(Message message, int size) {
    try {
      while (!closed && isFull()) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (!closed) {
      messages.add(message);
      bytes += size;
      if (messages.size() == 1 || isFull()) {
        notifyAll();
      }
    }
  }

  private boolean isFull() {
    return messages.size() >= Batch.MAX_EVENTS || bytes >= Batch.MAX_BYTES;
  }

  /**
   * Waits for messages, and returns none after a long silence. While behind, it lingers so that
   * batches are worth their handling.
   */
  @SuppressWarnings("WaitNotInLoop") // Waking early only makes a batch smaller.
  synchronized List<Message> take(boolean behind) throws InterruptedException {
    if (messages.isEmpty()) {
      wait(SILENCE.toMillis());
    }
    if (behind && !isFull()) {
      wait(2);
    }
    List<Message> taken = messages;
    messages = new ArrayList<>();
    bytes = 0;
    notifyAll();
    return taken;
  }

  synchronized void close() {
    closed = true;
    notifyAll();
  }
}
