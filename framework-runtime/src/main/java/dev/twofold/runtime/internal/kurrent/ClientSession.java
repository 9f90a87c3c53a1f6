package dev.twofold.runtime.internal.kurrent;

import com.google.common.base.Throwables;
import dev.twofold.runtime.model.TwofoldException;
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
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.UnaryOperator;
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
 *   <li>It builds a JSON mapper for each event of a subscription, to look for a trace. So events
 *       are taken from gRPC itself.
 * </ul>
 */
final class ClientSession implements AutoCloseable {
  private static final Duration CALL_PATIENCE = Duration.ofSeconds(30);
  private static final Set<Status.Code> REFUSALS =
      Set.of(Status.Code.PERMISSION_DENIED, Status.Code.FAILED_PRECONDITION);

  /** Calls on a session. */
  @FunctionalInterface
  interface Work<T> {
    T run(ClientSession session) throws Lost, InterruptedException;
  }

  private final KurrentDBClient client;
  private final CallWatcher watcher = new CallWatcher();
  private final Runnable onAnswer;
  private @Nullable CompletableFuture<Subscription> subscription;

  ClientSession(ConnectionString address, Runnable onAnswer) {
    this.onAnswer = onAnswer;
    KurrentDBClientSettings settings = address.settings();
    settings.getInterceptors().add(watcher);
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
    watcher.onEvent = null;
    watcher.onCallEnd =
        end -> {
          if (!end.status.isOk()) {
            result.completeExceptionally(end);
          }
        };
    var _ =
        call.apply(client)
            .whenComplete((answer, failure) -> {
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
    watcher.edit = requestEdit;
    try {
      return call(base -> call.apply(KurrentDBProjectionManagementClient.from(base)));
    } finally {
      watcher.edit = UnaryOperator.identity();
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
    return call(base ->
        recover(
            base.readStream(stream, options).thenApply(ReadResult::getEvents),
            StreamNotFoundException.class,
            missing -> List.of()));
  }

  Appended append(String stream, StreamState expected, List<EventData> events)
      throws Lost, InterruptedException {
    AppendToStreamOptions options = AppendToStreamOptions.get().streamState(expected);
    return call(base ->
        recover(
            base.appendToStream(stream, options, events.iterator())
                .thenApply(done -> new Appended(true, done.getNextExpectedRevision().toRawLong())),
            WrongExpectedVersionException.class,
            conflict -> new Appended(false, Math.max(-1, conflict.getActualState().toRawLong()))));
  }

  private static <T, E extends Throwable> CompletableFuture<T> recover(
      CompletableFuture<T> call, Class<E> expected, Function<E, T> answer) {
    return call.exceptionallyCompose(failure ->
        Throwables.getCausalChain(failure).stream()
            .filter(expected::isInstance)
            .findFirst()
            .map(cause -> CompletableFuture.completedFuture(answer.apply(expected.cast(cause))))
            .orElseGet(() -> CompletableFuture.failedFuture(failure)));
  }

  /** Subscribes. However the subscription ends, the inbox is told after its last event. */
  void subscribe(Function<KurrentDBClient, CompletableFuture<Subscription>> call, Inbox inbox)
      throws Lost, InterruptedException {
    CompletableFuture<Lost> ended = new CompletableFuture<>();
    watcher.onCallEnd =
        end -> {
          ended.complete(end);
          inbox.add(new Inbox.Ended(end), 0);
        };
    watcher.onEvent = inbox::onEvent;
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
              ? Objects.requireNonNullElse(watcher.connectFailure, status)
              : status);
    }
  }

  @Override
  public void close() {
    // Shutting down with a subscription open takes the client five seconds.
    if (subscription != null) {
      var _ = subscription.thenAccept(Subscription::stop);
    }
    // On an interrupted thread the client would throw, and keep its thread and its connection.
    var _ = CompletableFuture.completedFuture(client).thenComposeAsync(KurrentDBClient::shutdown);
  }
}
