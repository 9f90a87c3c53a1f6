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
import io.kurrent.dbclient.KurrentDBClient;
import io.kurrent.dbclient.KurrentDBClientSettings;
import io.kurrent.dbclient.KurrentDBConnectionString;
import io.kurrent.dbclient.ReadAllOptions;
import io.kurrent.dbclient.ReadResult;
import io.kurrent.dbclient.RecordedEvent;
import io.kurrent.dbclient.ResolvedEvent;
import io.kurrent.dbclient.SubscribeToAllOptions;
import io.kurrent.dbclient.Subscription;
import io.kurrent.dbclient.SubscriptionListener;
import io.kurrent.dbclient.proto.streams.StreamsGrpc;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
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
 * </ul>
 */
final class ClientSession implements AutoCloseable {
  private static final Duration CALL_PATIENCE = Duration.ofSeconds(30);

  /** A call failed, or the subscription ended. */
  static final class Lost extends Exception {
    private static final long serialVersionUID = 1;

    final transient Status status;

    Lost(Status status) {
      super(
          status.getCode()
              + (status.getDescription() == null ? "" : ": " + status.getDescription())
              + (status.getCause() == null ? "" : " (" + status.getCause().getMessage() + ")"),
          status.getCause());
      this.status = status;
    }
  }

  private final KurrentDBClient client;
  private volatile @Nullable Status connectFailure;
  private volatile Consumer<Status> onReadEnd = status -> {};
  private @Nullable CompletableFuture<Subscription> subscription;

  ClientSession(String connectionString) {
    KurrentDBClientSettings settings = settings(connectionString);
    settings.getInterceptors().add(new CallEnds());
    client = KurrentDBClient.create(settings);
  }

  static KurrentDBClientSettings settings(String connectionString) {
    try {
      return KurrentDBConnectionString.parseOrThrow(connectionString);
    } catch (RuntimeException e) {
      // The client's message can quote the password.
      throw new TwofoldException(
          "The KurrentDB connection string is not valid. It looks like kurrentdb://USER:PASSWORD@HOST:2113?tls=true, with special characters in the password percent-encoded.");
    }
  }

  /** Reads one record of {@code $all}. */
  Optional<RecordedEvent> readOne(ReadAllOptions options) throws Lost, InterruptedException {
    CompletableFuture<ReadResult> result = new CompletableFuture<>();
    onReadEnd =
        status -> {
          if (!status.isOk()) {
            result.completeExceptionally(status.asException());
          }
        };
    var unused =
        client
            .readAll(options.maxCount(1))
            .whenComplete(
                (read, failure) -> {
                  if (failure == null) {
                    result.complete(read);
                  } else {
                    result.completeExceptionally(failure);
                  }
                });
    return await(result).getEvents().stream().findFirst().map(ResolvedEvent::getOriginalEvent);
  }

  /** Subscribes. However the subscription ends, {@code onEnd} is told after its last event. */
  void subscribe(SubscribeToAllOptions options, SubscriptionListener listener, Consumer<Lost> onEnd)
      throws Lost, InterruptedException {
    CompletableFuture<Status> ended = new CompletableFuture<>();
    onReadEnd =
        status -> {
          ended.complete(status);
          onEnd.accept(new Lost(status));
        };
    subscription = client.subscribeToAll(listener, options);
    await(CompletableFuture.anyOf(subscription, ended));
  }

  private <T> T await(CompletableFuture<T> call) throws Lost, InterruptedException {
    try {
      return call.get(CALL_PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      throw new Lost(Status.DEADLINE_EXCEEDED);
    } catch (ExecutionException e) {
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
      boolean read =
          method.getFullMethodName().equals(StreamsGrpc.getReadMethod().getFullMethodName());
      Consumer<Status> onEnd = onReadEnd;
      return new SimpleForwardingClientCall<>(next.newCall(method, options)) {
        @Override
        public void start(Listener<R> listener, Metadata headers) {
          super.start(
              new SimpleForwardingClientCallListener<>(listener) {
                @Override
                public void onClose(Status status, Metadata trailers) {
                  if (read) {
                    onEnd.accept(status);
                  } else if (!status.isOk() && status.getCode() != Status.Code.UNIMPLEMENTED) {
                    connectFailure = status;
                  }
                  // The client hits a null pointer on a read's leader trailers.
                  super.onClose(status, read ? new Metadata() : trailers);
                }
              },
              headers);
        }
      };
    }
  }
}
