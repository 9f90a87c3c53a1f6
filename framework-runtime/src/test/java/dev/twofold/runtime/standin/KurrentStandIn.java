package dev.twofold.runtime.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.Interest;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.kurrent.dbclient.proto.shared.Shared;
import io.kurrent.dbclient.proto.streams.StreamsGrpc;
import io.kurrent.dbclient.proto.streams.StreamsOuterClass.ReadReq;
import io.kurrent.dbclient.proto.streams.StreamsOuterClass.ReadResp;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Test code that answers reads of {@code $all} and subscriptions to it on loopback, as KurrentDB's
 * source says that a server does. It is not a database.
 */
public final class KurrentStandIn implements AutoCloseable {
  /** The ways in which a server ends a subscription. */
  public enum Drop {
    UNAVAILABLE,
    CANCELLED,
    COMPLETED,
    NOT_LEADER
  }

  private static final int RECORD_SPACING = 100;

  private final List<ReadResp> log = new ArrayList<>();
  private final Map<String, Long> lastNumbers = new HashMap<>();
  private final List<Subscriber> subscribers = new ArrayList<>();
  private Server server;
  private int port;
  private Status refusal;
  private long eventsSent;

  /** Starts on a free port. */
  public KurrentStandIn() {
    start();
  }

  public String connectionString() {
    return "kurrentdb://127.0.0.1:" + port + "?tls=false";
  }

  /** Appends the stream's next event, with a new id. */
  public synchronized Position append(String stream, String type, String body) {
    return append(
        new SourceEvent(
            stream,
            type,
            lastNumbers.getOrDefault(stream, -1L) + 1,
            UUID.randomUUID(),
            SourceEvent.DEFAULT_CREATED,
            body.getBytes(UTF_8),
            new byte[0]));
  }

  public synchronized Position append(SourceEvent event) {
    return appendTransaction(List.of(event));
  }

  /** Appends every event of a JSON array or JSON Lines file. */
  public KurrentStandIn load(Path file) throws InterruptedException {
    try (Feed feed = EventSource.file(file).open(Interest.ALL, Checkpoint.START)) {
      Batch batch;
      do {
        batch = feed.next();
        batch.events().forEach(this::append);
      } while (batch.tail() != Batch.Tail.END);
    }
    return this;
  }

  /** Appends events that share a commit position, as an explicit transaction's do. */
  public synchronized Position appendTransaction(List<SourceEvent> events) {
    long commit = (long) (log.size() + events.size()) * RECORD_SPACING;
    for (SourceEvent event : events) {
      log.add(record(event, commit, (log.size() + 1L) * RECORD_SPACING));
      lastNumbers.put(event.streamId(), event.sequenceNumber());
    }
    List.copyOf(subscribers).forEach(Subscriber::pump);
    return position(log.size() - 1);
  }

  /** Ends every subscription. */
  public synchronized void drop(Drop how) {
    for (Subscriber subscriber : subscribers) {
      switch (how) {
        case UNAVAILABLE -> subscriber.out.onError(Status.UNAVAILABLE.asException());
        case CANCELLED -> subscriber.out.onError(Status.CANCELLED.asException());
        case COMPLETED -> subscriber.out.onCompleted();
        case NOT_LEADER -> subscriber.out.onError(Status.NOT_FOUND.asException(notLeader()));
      }
    }
    subscribers.clear();
  }

  /** Fails every later call with a status, or with null none. */
  public synchronized void refuse(Status status) {
    refusal = status;
  }

  public synchronized int subscriptions() {
    return subscribers.size();
  }

  /** Returns how many events all subscriptions have been sent. */
  public synchronized long eventsSent() {
    return eventsSent;
  }

  /** Starts again after {@link #close}, on the same port and with the same log. */
  public void start() {
    try {
      server =
          NettyServerBuilder.forAddress(
                  new InetSocketAddress(InetAddress.getLoopbackAddress(), port))
              .permitKeepAliveTime(1, TimeUnit.SECONDS)
              .addService(new Streams())
              .build()
              .start();
      port = server.getPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try {
      server.shutdownNow().awaitTermination();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Metadata notLeader() {
    Metadata trailers = new Metadata();
    Map.of(
            "exception",
            "not-leader",
            "leader-endpoint-host",
            "127.0.0.1",
            "leader-endpoint-port",
            Integer.toString(port))
        .forEach(
            (key, value) ->
                trailers.put(Metadata.Key.of(key, Metadata.ASCII_STRING_MARSHALLER), value));
    return trailers;
  }

  private static ReadResp record(SourceEvent event, long commit, long prepare) {
    Shared.UUID.Structured.Builder id =
        Shared.UUID
            .Structured
            .newBuilder()
            .setMostSignificantBits(event.eventId().getMostSignificantBits())
            .setLeastSignificantBits(event.eventId().getLeastSignificantBits());
    Instant created = event.created();
    long ticks = created.getEpochSecond() * 10_000_000 + created.getNano() / 100;
    ReadResp.ReadEvent.RecordedEvent.Builder recorded =
        ReadResp.ReadEvent.RecordedEvent.newBuilder()
            .setId(Shared.UUID.newBuilder().setStructured(id))
            .setStreamIdentifier(
                Shared.StreamIdentifier.newBuilder()
                    .setStreamName(ByteString.copyFromUtf8(event.streamId())))
            .setStreamRevision(event.sequenceNumber())
            .setCommitPosition(commit)
            .setPreparePosition(prepare)
            .putAllMetadata(
                Map.of(
                    "type",
                    event.eventType(),
                    "content-type",
                    "application/json",
                    "created",
                    Long.toString(ticks)))
            .setCustomMetadata(ByteString.copyFrom(event.metadata()))
            .setData(ByteString.copyFrom(event.body()));
    return ReadResp.newBuilder()
        .setEvent(ReadResp.ReadEvent.newBuilder().setEvent(recorded).setCommitPosition(commit))
        .build();
  }

  private Position position(int index) {
    ReadResp.ReadEvent.RecordedEvent event = log.get(index).getEvent().getEvent();
    return new Position(event.getCommitPosition(), event.getPreparePosition());
  }

  /** Returns the index at which a request starts. */
  private int startOf(ReadReq.Options.AllOptions all, boolean inclusive) {
    if (!all.hasPosition()) {
      return all.hasEnd() ? log.size() : 0;
    }
    Position from =
        new Position(all.getPosition().getCommitPosition(), all.getPosition().getPreparePosition());
    return (int)
        IntStream.range(0, log.size())
            .takeWhile(i -> position(i).compareTo(from) < (inclusive ? 0 : 1))
            .count();
  }

  private final class Streams extends StreamsGrpc.StreamsImplBase {
    @Override
    public void read(ReadReq request, StreamObserver<ReadResp> out) {
      ReadReq.Options options = request.getOptions();
      synchronized (KurrentStandIn.this) {
        if (refusal != null || !options.hasAll()) {
          out.onError((refusal != null ? refusal : Status.UNIMPLEMENTED).asException());
        } else if (options.hasSubscription()) {
          new Subscriber(options, (ServerCallStreamObserver<ReadResp>) out).start();
        } else {
          int step = options.getReadDirection() == ReadReq.Options.ReadDirection.Forwards ? 1 : -1;
          IntStream.iterate(
                  startOf(options.getAll(), true) + Math.min(0, step),
                  i -> i >= 0 && i < log.size(),
                  i -> i + step)
              .limit(options.getCount())
              .forEach(i -> out.onNext(log.get(i)));
          out.onCompleted();
        }
      }
    }
  }

  private final class Subscriber {
    final ServerCallStreamObserver<ReadResp> out;
    private final ReadReq.Options.FilterOptions filter;
    private final Pattern pattern;
    private final long checkpointInterval;
    private int next;
    private boolean live;

    Subscriber(ReadReq.Options options, ServerCallStreamObserver<ReadResp> out) {
      this.out = out;
      filter = options.getFilter();
      pattern =
          Pattern.compile(
              (filter.hasEventType() ? filter.getEventType() : filter.getStreamIdentifier())
                  .getRegex());
      checkpointInterval =
          (filter.hasMax() ? filter.getMax() : 32L) * filter.getCheckpointIntervalMultiplier();
      next = startOf(options.getAll(), false);
    }

    void start() {
      subscribers.add(this);
      out.setOnReadyHandler(this::pump);
      out.setOnCancelHandler(
          () -> {
            synchronized (KurrentStandIn.this) {
              subscribers.remove(this);
            }
          });
      out.onNext(
          ReadResp.newBuilder()
              .setConfirmation(
                  ReadResp.SubscriptionConfirmation.newBuilder()
                      .setSubscriptionId(UUID.randomUUID().toString()))
              .build());
      pump();
    }

    void pump() {
      synchronized (KurrentStandIn.this) {
        if (!subscribers.contains(this)) {
          return;
        }
        while (next < log.size() && out.isReady()) {
          ReadResp record = log.get(next++);
          ReadResp.ReadEvent.RecordedEvent event = record.getEvent().getEvent();
          if (pattern
              .matcher(
                  filter.hasEventType()
                      ? event.getMetadataOrThrow("type")
                      : event.getStreamIdentifier().getStreamName().toStringUtf8())
              .find()) {
            out.onNext(record);
            eventsSent++;
          }
          if (checkpointInterval > 0
              && (next % checkpointInterval == 0 || (next == log.size() && !live))) {
            out.onNext(
                ReadResp.newBuilder()
                    .setCheckpoint(
                        ReadResp.Checkpoint.newBuilder()
                            .setCommitPosition(event.getCommitPosition())
                            .setPreparePosition(event.getPreparePosition()))
                    .build());
          }
        }
        if (next == log.size() && !live) {
          live = true;
          out.onNext(
              ReadResp.newBuilder().setCaughtUp(ReadResp.CaughtUp.getDefaultInstance()).build());
        }
      }
    }
  }
}
