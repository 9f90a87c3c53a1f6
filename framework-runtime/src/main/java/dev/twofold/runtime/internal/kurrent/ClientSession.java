package dev.twofold.runtime.internal.kurrent;

import dev.twofold.runtime.model.TwofoldException;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall;
import io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.kurrent.dbclient.AppendToStreamOptions;
import io.kurrent.dbclient.EventData;
import io.kurrent.dbclient.KurrentDBClient;
import io.kurrent.dbclient.KurrentDBClientSettings;
import io.kurrent.dbclient.KurrentDBProjectionManagementClient;
import io.kurrent.dbclient.ProjectionDetails;
import io.kurrent.dbclient.ReadAllOptions;
import io.kurrent.dbclient.ReadResult;
import io.kurrent.dbclient.ReadStreamOptions;
import io.kurrent.dbclient.RecordedEvent;
import io.kurrent.dbclient.ResolvedEvent;
import io.kurrent.dbclient.StreamNotFoundException;
import io.kurrent.dbclient.StreamState;
import io.kurrent.dbclient.Subscription;
import io.kurrent.dbclient.WrongExpectedVersionException;
import io.kurrent.dbclient.proto.projections.ProjectionsGrpc;
import io.kurrent.dbclient.proto.streams.StreamsGrpc;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The official client, used until its first failure. Its faults are worked around here:
 *
 * <ul>
 *   <li>It gives up for good after a short outage, and stays on a node that is no longer the
 *       leader. So a session is never reused after a failure.
 *   <li>It tells nobody when a call is cancelled, ends with OK, or names a new leader. So the end
 *       of each call is taken from gRPC itself.
 *   <li>It hides why it could not connect. So gRPC's last status is kept.
 *   <li>It sends the wrong field for emit, and none for the engine. So a request can be edited.
 * </ul>
 */
final class ClientSession implements AutoCloseable {
  private static final Duration CALL_PATIENCE = Duration.ofSeconds(30);
  private static final Set<String> OUR_SERVICES =
      Set.of(StreamsGrpc.SERVICE_NAME, ProjectionsGrpc.SERVICE_NAME);
  private static final Set<Status.Code> REFUSALS =
      Set.of(Status.Code.PERMISSION_DENIED, Status.Code.FAILED_PRECONDITION);
  private static final Pattern ENDPOINT = Pattern.compile("[\\w.-]+:\\d{1,5}");

  /** A call failed, or the subscription ended. */
  static final class Lost extends Exception {
    private static final long serialVersionUID = 1;

    final transient Status status;

    /** Where a follower said that the leader is, as {@code HOST:PORT}. */
    final @Nullable String leader;

    Lost(Status status) {
      this(status, null);
    }

    private Lost(Status status, @Nullable String leader) {
      super(
          status.getCode()
              + (status.getDescription() == null ? "" : ": " + brief(status.getDescription()))
              + (status.getCause() == null
                  ? ""
                  : " (" + brief(status.getCause().getMessage()) + ")"),
          status.getCause());
      this.status = status;
      this.leader = leader;
    }

    /** Leaves out Netty's dumps of its pipeline and of the bytes that it received. */
    private static String brief(@Nullable String text) {
      return String.valueOf(text).replaceFirst("(?s)(\\n|: \\p{XDigit}{20}).*", "");
    }
  }

  /** Calls on a session. */
  @FunctionalInterface
  interface Work<T> {
    T run(ClientSession session) throws Lost, InterruptedException;
  }

  private final KurrentDBClient client;
  private volatile @Nullable Status connectFailure;
  private final Runnable onAnswer;
  private volatile Consumer<Lost> onCallEnd = end -> {};
  private volatile UnaryOperator<Object> edit = UnaryOperator.identity();
  private @Nullable CompletableFuture<Subscription> subscription;

  ClientSession(ConnectionString address, Runnable onAnswer) {
    this.onAnswer = onAnswer;
    KurrentDBClientSettings settings = address.settings();
    settings.getInterceptors().add(new CallEnds());
    try {
      client = KurrentDBClient.create(settings);
    } catch (IllegalArgumentException e) {
      throw new TwofoldException(
          "Cannot use a file that the KurrentDB connection string names. " + e.getMessage(), e);
    }
  }

  /** What came of an append: the last event's revision, or after a conflict the stream's. */
  record Appended(boolean accepted, long revision) {}

  /** Makes one call, and waits for its answer. */
  <T> T call(Function<KurrentDBClient, CompletableFuture<T>> call)
      throws Lost, InterruptedException {
    CompletableFuture<T> result = new CompletableFuture<>();
    onCallEnd =
        end -> {
          if (!end.status.isOk()) {
            result.completeExceptionally(end);
          }
        };
    var unused =
        call.apply(client)
            .whenComplete(
                (answer, failure) -> {
                  if (failure == null) {
                    result.complete(answer);
                  } else {
                    result.completeExceptionally(failure);
                  }
                });
    T answer = await(result);
    onAnswer.run();
    return answer;
  }

  /** Makes a call to the projections service, whose request may need fields added. */
  <T> T manage(
      Function<KurrentDBProjectionManagementClient, CompletableFuture<T>> call,
      UnaryOperator<Object> requestEdit)
      throws Lost, InterruptedException {
    edit = requestEdit;
    try {
      return call(base -> call.apply(KurrentDBProjectionManagementClient.from(base)));
    } finally {
      edit = UnaryOperator.identity();
    }
  }

  /** Returns the server's projections. One that does not run projections has none. */
  List<ProjectionDetails> scripts() throws Lost, InterruptedException {
    try {
      // Asking for one by name never completes if the name is unknown.
      return manage(KurrentDBProjectionManagementClient::list, UnaryOperator.identity());
    } catch (Lost lost) {
      if (lost.status.getCode() == Status.Code.UNIMPLEMENTED) {
        return List.of();
      }
      throw lost;
    }
  }

  /** Throws unless this node still answers reads, and as the leader if one is required. */
  void probe() throws Lost, InterruptedException {
    try {
      read("twofold", ReadStreamOptions.get().backwards().fromEnd().maxCount(1));
    } catch (Lost lost) {
      if (!REFUSALS.contains(lost.status.getCode())) {
        throw lost;
      }
    }
  }

  /** Reads one record of {@code $all}. */
  Optional<RecordedEvent> readOne(ReadAllOptions options) throws Lost, InterruptedException {
    return call(base -> base.readAll(options.maxCount(1))).getEvents().stream()
        .findFirst()
        .map(ResolvedEvent::getOriginalEvent);
  }

  /** Reads part of a stream. One that does not exist is empty. */
  List<RecordedEvent> read(String stream, ReadStreamOptions options)
      throws Lost, InterruptedException {
    return readResolved(stream, options).stream().map(ResolvedEvent::getOriginalEvent).toList();
  }

  List<ResolvedEvent> readResolved(String stream, ReadStreamOptions options)
      throws Lost, InterruptedException {
    return call(
        base ->
            recover(
                base.readStream(stream, options).thenApply(ReadResult::getEvents),
                StreamNotFoundException.class,
                missing -> List.of()));
  }

  Appended append(String stream, StreamState expected, List<EventData> events)
      throws Lost, InterruptedException {
    AppendToStreamOptions options = AppendToStreamOptions.get().streamState(expected);
    return call(
        base ->
            recover(
                base.appendToStream(stream, options, events.iterator())
                    .thenApply(
                        done -> new Appended(true, done.getNextExpectedRevision().toRawLong())),
                WrongExpectedVersionException.class,
                conflict ->
                    new Appended(false, Math.max(-1, conflict.getActualState().toRawLong()))));
  }

  private static <T, E extends Throwable> CompletableFuture<T> recover(
      CompletableFuture<T> call, Class<E> expected, Function<E, T> answer) {
    return call.exceptionallyCompose(
        failure ->
            Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .filter(expected::isInstance)
                .findFirst()
                .map(cause -> CompletableFuture.completedFuture(answer.apply(expected.cast(cause))))
                .orElseGet(() -> CompletableFuture.failedFuture(failure)));
  }

  /** Subscribes. However the subscription ends, the inbox is told after its last event. */
  void subscribe(Function<KurrentDBClient, CompletableFuture<Subscription>> call, Inbox inbox)
      throws Lost, InterruptedException {
    CompletableFuture<Lost> ended = new CompletableFuture<>();
    onCallEnd =
        end -> {
          ended.complete(end);
          inbox.add(new Inbox.Ended(end), 0);
        };
    subscription = call.apply(client);
    await(CompletableFuture.anyOf(subscription, ended));
  }

  private <T> T await(CompletableFuture<T> call) throws Lost, InterruptedException {
    try {
      return call.get(CALL_PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      throw new Lost(Status.DEADLINE_EXCEEDED);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Lost lost) {
        throw lost;
      }
      Status status = Status.fromThrowable(e.getCause());
      throw new Lost(
          status.getCode() == Status.Code.UNKNOWN
              ? Objects.requireNonNullElse(connectFailure, status)
              : status);
    }
  }

  @Override
  public void close() {
    // Shutting down with a subscription open takes the client five seconds.
    if (subscription != null) {
      var unused = subscription.thenAccept(Subscription::stop);
    }
    var unused = client.shutdown();
  }

  private final class CallEnds implements ClientInterceptor {
    @Override
    public <Q, R> ClientCall<Q, R> interceptCall(
        MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
      boolean ours = OUR_SERVICES.contains(method.getServiceName());
      Consumer<Lost> onEnd = onCallEnd;
      UnaryOperator<Object> requestEdit = ours ? edit : UnaryOperator.identity();
      return new SimpleForwardingClientCall<>(next.newCall(method, options)) {
        @Override
        @SuppressWarnings("unchecked") // An edit returns the type that it was given.
        public void sendMessage(Q request) {
          super.sendMessage((Q) requestEdit.apply(request));
        }

        @Override
        public void start(Listener<R> listener, Metadata headers) {
          super.start(
              new SimpleForwardingClientCallListener<>(listener) {
                @Override
                public void onClose(Status status, Metadata trailers) {
                  if (ours) {
                    onEnd.accept(explained(status, trailers));
                  } else if (!status.isOk() && status.getCode() != Status.Code.UNIMPLEMENTED) {
                    connectFailure = status;
                  }
                  // The client hits a null pointer on leader trailers.
                  super.onClose(status, ours ? new Metadata() : trailers);
                }
              },
              headers);
        }
      };
    }
  }

  private static Lost explained(Status status, Metadata trailers) {
    return switch (trailer(trailers, "exception")) {
      case "not-leader" -> {
        String leader =
            trailer(trailers, "leader-endpoint-host")
                + ":"
                + trailer(trailers, "leader-endpoint-port");
        yield new Lost(
            Status.UNAVAILABLE.withDescription("this node is not the leader"),
            ENDPOINT.matcher(leader).matches() ? leader : null);
      }
      case "stream-deleted" -> new Lost(status.withDescription("the stream is deleted for good"));
      default -> new Lost(status);
    };
  }

  private static String trailer(Metadata trailers, String name) {
    return Objects.requireNonNullElse(
        trailers.get(Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER)), "");
  }
}
