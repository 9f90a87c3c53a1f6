package dev.twofold.runtime.standin;

import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.SourceEvent;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.kurrent.dbclient.proto.shared.Shared;
import io.kurrent.dbclient.proto.streams.StreamsGrpc;
import io.kurrent.dbclient.proto.streams.StreamsOuterClass.AppendReq;
import io.kurrent.dbclient.proto.streams.StreamsOuterClass.AppendResp;
import io.kurrent.dbclient.proto.streams.StreamsOuterClass.DeleteReq;
import io.kurrent.dbclient.proto.streams.StreamsOuterClass.DeleteResp;
import io.kurrent.dbclient.proto.streams.StreamsOuterClass.ReadReq;
import io.kurrent.dbclient.proto.streams.StreamsOuterClass.ReadResp;
import io.kurrent.dbclient.proto.streams.StreamsOuterClass.TombstoneReq;
import io.kurrent.dbclient.proto.streams.StreamsOuterClass.TombstoneResp;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads, subscriptions, appends and deletions. */
final class StreamsService extends StreamsGrpc.StreamsImplBase {
  final List<Subscriber> subscribers = new ArrayList<>();
  long eventsSent;

  private final Log log;
  private final Faults faults;

  StreamsService(Log log, Faults faults) {
    this.log = log;
    this.faults = faults;
    log.watchers.add(() -> List.copyOf(subscribers).forEach(Subscriber::pump));
  }

  @Override
  public void read(ReadReq request, StreamObserver<ReadResp> out) {
    ReadReq.Options options = request.getOptions();
    String stream = name(options.getStream().getStreamIdentifier());
    synchronized (log) {
      if (faults.refused(out)) {
        return;
      }
      boolean isClosedLinkStream = stream.matches("\\$(ce|et)-.*") && log.revision(stream) < 0;
      if (faults.deniesAll && (options.hasAll() || isClosedLinkStream)) {
        out.onError(Faults.denied());
      } else if (log.isHardDeleted(stream)) {
        out.onError(Faults.deleted(stream));
      } else if (options.hasSubscription()) {
        new Subscriber(options, (ServerCallStreamObserver<ReadResp>) out).start();
      } else if (options.hasStream() && (log.revision(stream) < 0 || log.isSoftDeleted(stream))) {
        out.onNext(
            ReadResp.newBuilder()
                .setStreamNotFound(
                    ReadResp.StreamNotFound.newBuilder()
                        .setStreamIdentifier(options.getStream().getStreamIdentifier()))
                .build());
        out.onCompleted();
      } else {
        (options.hasAll() ? ofAll(options) : ofStream(stream, options))
            .limit(options.getCount() < 0 ? Long.MAX_VALUE : options.getCount())
            .forEach(entry -> out.onNext(message(entry, options)));
        out.onCompleted();
      }
    }
  }

  private static boolean forwards(ReadReq.Options options) {
    return options.getReadDirection() == ReadReq.Options.ReadDirection.Forwards;
  }

  private Stream<Log.Entry> ofAll(ReadReq.Options options) {
    int step = forwards(options) ? 1 : -1;
    return IntStream.iterate(
            startOf(options.getAll(), true) + Math.min(0, step),
            i -> i >= 0 && i < log.all.size(),
            i -> i + step)
        .mapToObj(log.all::get);
  }

  private Stream<Log.Entry> ofStream(String stream, ReadReq.Options options) {
    ReadReq.Options.StreamOptions start = options.getStream();
    long from = start.hasEnd() ? Long.MAX_VALUE : start.getRevision();
    var visible = log.visible(stream);
    return (forwards(options) ? visible : visible.descendingMap())
        .values().stream()
            .dropWhile(entry ->
                Long.compare(entry.event().sequenceNumber(), from) == (forwards(options) ? -1 : 1));
  }

  /** Returns the index at which a request for {@code $all} starts. */
  private int startOf(ReadReq.Options.AllOptions all, boolean inclusive) {
    if (!all.hasPosition()) {
      return all.hasEnd() ? log.all.size() : 0;
    }
    Position from =
        new Position(all.getPosition().getCommitPosition(), all.getPosition().getPreparePosition());
    return (int)
        log.all.stream()
            .takeWhile(entry -> entry.position().compareTo(from) < (inclusive ? 0 : 1))
            .count();
  }

  private ReadResp message(Log.Entry entry, ReadReq.Options options) {
    ReadResp.ReadEvent.Builder read =
        ReadResp.ReadEvent.newBuilder().setCommitPosition(entry.position().commit());
    Log.Entry target = entry;
    if (options.getResolveLinks() && entry.event().eventType().equals(Log.LINK)) {
      read.setLink(wire(entry, options));
      target = log.resolve(entry);
    }
    if (target != null) {
      read.setEvent(wire(target, options));
    }
    return ReadResp.newBuilder().setEvent(read).build();
  }

  private static ReadResp.ReadEvent.RecordedEvent wire(Log.Entry entry, ReadReq.Options options) {
    return options.getUuidOption().hasString()
        ? entry.wire().toBuilder()
            .setId(Shared.UUID.newBuilder().setString(entry.event().eventId().toString()))
            .build()
        : entry.wire();
  }

  private static String name(Shared.StreamIdentifier stream) {
    return stream.getStreamName().toStringUtf8();
  }

  @Override
  public StreamObserver<AppendReq> append(StreamObserver<AppendResp> out) {
    List<AppendReq> parts = new ArrayList<>();
    return new StreamObserver<>() {
      @Override
      public void onNext(AppendReq part) {
        parts.add(part);
      }

      @Override
      public void onError(Throwable cancelled) {}

      @Override
      public void onCompleted() {
        synchronized (log) {
          if (!faults.refused(out)) {
            answer(
                parts.get(0).getOptions(),
                parts.stream().skip(1).map(AppendReq::getProposedMessage).toList(),
                out);
          }
        }
      }
    };
  }

  @Override
  public void delete(DeleteReq request, StreamObserver<DeleteResp> out) {
    synchronized (log) {
      log.truncate(name(request.getOptions().getStreamIdentifier()), Long.MAX_VALUE);
    }
    out.onNext(DeleteResp.getDefaultInstance());
    out.onCompleted();
  }

  @Override
  public void tombstone(TombstoneReq request, StreamObserver<TombstoneResp> out) {
    synchronized (log) {
      log.tombstone(name(request.getOptions().getStreamIdentifier()));
    }
    out.onNext(TombstoneResp.getDefaultInstance());
    out.onCompleted();
  }

  private void answer(
      AppendReq.Options options,
      List<AppendReq.ProposedMessage> events,
      StreamObserver<AppendResp> out) {
    String stream = name(options.getStreamIdentifier());
    if (log.isHardDeleted(stream)) {
      out.onError(Faults.deleted(stream));
      return;
    }
    KurrentStandIn.AppendFault fault = faults.appends.poll();
    AppendResp response =
        fault == KurrentStandIn.AppendFault.NOT_WRITTEN ? null : write(stream, options, events);
    if (fault == null) {
      out.onNext(response);
      out.onCompleted();
    } else {
      out.onError(Status.ABORTED.withDescription("Operation timed out").asException());
    }
  }

  /** "Any" is never checked for repeats here, as on a server whose cache of ids has moved on. */
  private AppendResp write(
      String stream, AppendReq.Options options, List<AppendReq.ProposedMessage> events) {
    long current = log.revision(stream);
    long expected = options.hasNoStream() ? -1 : options.getRevision();
    if (options.hasAny() || expected == current || (expected < 0 && log.isSoftDeleted(stream))) {
      for (AppendReq.ProposedMessage event : events) {
        log.append(
            stream,
            event.getMetadataOrThrow("type"),
            id(event),
            event.getData().toByteArray(),
            event.getCustomMetadata().toByteArray());
      }
      return success(stream, log.revision(stream));
    }
    boolean isRetry =
        expected + events.size() <= current
            && IntStream.range(0, events.size())
                .allMatch(i ->
                    log.stream(stream)
                        .get(expected + 1 + i)
                        .event()
                        .eventId()
                        .equals(id(events.get(i))));
    if (isRetry) {
      return success(stream, expected + events.size());
    }
    Shared.Empty empty = Shared.Empty.getDefaultInstance();
    AppendResp.WrongExpectedVersion.Builder conflict = AppendResp.WrongExpectedVersion.newBuilder();
    conflict =
        current < 0 ? conflict.setCurrentNoStream(empty) : conflict.setCurrentRevision(current);
    conflict =
        expected < 0 ? conflict.setExpectedNoStream(empty) : conflict.setExpectedRevision(expected);
    return AppendResp.newBuilder().setWrongExpectedVersion(conflict).build();
  }

  private AppendResp success(String stream, long revision) {
    Position position = log.stream(stream).get(revision).position();
    return AppendResp.newBuilder()
        .setSuccess(
            AppendResp.Success.newBuilder()
                .setCurrentRevision(revision)
                .setPosition(
                    AppendResp.Position.newBuilder()
                        .setCommitPosition(position.commit())
                        .setPreparePosition(position.prepare())))
        .build();
  }

  private static UUID id(AppendReq.ProposedMessage event) {
    Shared.UUID.Structured id = event.getId().getStructured();
    return new UUID(id.getMostSignificantBits(), id.getLeastSignificantBits());
  }

  final class Subscriber {
    final ServerCallStreamObserver<ReadResp> out;
    private final ReadReq.Options options;
    private final ReadReq.Options.FilterOptions filter;
    private final Pattern pattern;
    private final String stream;
    private int next;
    private boolean live;

    Subscriber(ReadReq.Options options, ServerCallStreamObserver<ReadResp> out) {
      this.out = out;
      this.options = options;
      filter = options.getFilter();
      var expression = filter.hasEventType() ? filter.getEventType() : filter.getStreamIdentifier();
      pattern =
          Pattern.compile(
              expression.getRegex().isEmpty()
                  ? expression.getPrefixList().stream()
                      .map(prefix -> "^" + Pattern.quote(prefix))
                      .collect(Collectors.joining("|"))
                  : expression.getRegex());
      stream = name(options.getStream().getStreamIdentifier());
      next = options.hasAll() ? startOf(options.getAll(), false) : 0;
    }

    void start() {
      subscribers.add(this);
      out.setOnReadyHandler(this::pump);
      out.setOnCancelHandler(() -> {
        synchronized (log) {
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

    private boolean wants(SourceEvent event) {
      if (options.hasAll()) {
        return pattern.matcher(filter.hasEventType() ? event.eventType() : event.streamId()).find();
      }
      return event.streamId().equals(stream)
          && log.visible(stream).containsKey(event.sequenceNumber())
          && (options.getStream().hasStart()
              || event.sequenceNumber() > options.getStream().getRevision());
    }

    void pump() {
      synchronized (log) {
        if (!subscribers.contains(this)) {
          return;
        }
        long interval =
            (filter.hasMax() ? filter.getMax() : 32L) * filter.getCheckpointIntervalMultiplier();
        while (next < log.all.size() && out.isReady()) {
          Log.Entry entry = log.all.get(next++);
          if (wants(entry.event())) {
            out.onNext(message(entry, options));
            eventsSent++;
          }
          if (interval > 0 && (next % interval == 0 || (next == log.all.size() && !live))) {
            out.onNext(
                ReadResp.newBuilder()
                    .setCheckpoint(
                        ReadResp.Checkpoint.newBuilder()
                            .setCommitPosition(entry.position().commit())
                            .setPreparePosition(entry.position().prepare()))
                    .build());
          }
        }
        if (next == log.all.size() && !live) {
          live = true;
          out.onNext(ReadResp.newBuilder().setCaughtUp(caughtUp()).build());
        }
      }
    }

    private ReadResp.CaughtUp.Builder caughtUp() {
      ReadResp.CaughtUp.Builder news = ReadResp.CaughtUp.newBuilder();
      news.getTimestampBuilder().setSeconds(SourceEvent.DEFAULT_CREATED.getEpochSecond());
      if (options.hasAll() && next > 0) {
        Position last = log.all.get(next - 1).position();
        news.getPositionBuilder()
            .setCommitPosition(last.commit())
            .setPreparePosition(last.prepare());
      }
      return news;
    }
  }
}
