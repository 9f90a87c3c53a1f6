package dev.twofold.runtime.internal.kurrent;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall;
import io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.kurrent.dbclient.proto.projections.ProjectionsGrpc;
import io.kurrent.dbclient.proto.streams.StreamsGrpc;
import io.kurrent.dbclient.proto.streams.StreamsOuterClass.ReadResp;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Sits between the client and gRPC, to edit a request, take its events and see how it ends. */
final class CallWatcher implements ClientInterceptor {
  private static final Set<String> OUR_SERVICES =
      Set.of(StreamsGrpc.SERVICE_NAME, ProjectionsGrpc.SERVICE_NAME);

  private static final int EVENTS_PER_REQUEST = 128;

  /** Told of the end of each call that starts from now on. */
  volatile Consumer<Lost> onCallEnd = end -> {};

  /** Gets the events of each call that starts from now on, which the client then never sees. */
  volatile @Nullable Consumer<ReadResp.ReadEvent> onEvent;

  volatile UnaryOperator<Object> edit = UnaryOperator.identity();

  /** Why the client's own calls, by which it finds a node, last failed. */
  volatile @Nullable Status connectFailure;

  @Override
  public <Q, R> ClientCall<Q, R> interceptCall(
      MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
    boolean ours = OUR_SERVICES.contains(method.getServiceName());
    Consumer<Lost> onEnd = onCallEnd;
    Consumer<ReadResp.ReadEvent> events = onEvent;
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
              private int taken;

              @Override
              public void onMessage(R message) {
                if (events == null || !(message instanceof ReadResp read && read.hasEvent())) {
                  super.onMessage(message);
                  return;
                }
                events.accept(read.getEvent());
                // The client asks only for as many more as it has seen.
                if (++taken == EVENTS_PER_REQUEST) {
                  taken = 0;
                  request(EVENTS_PER_REQUEST);
                }
              }

              @Override
              public void onClose(Status status, Metadata trailers) {
                if (ours) {
                  onEnd.accept(Lost.of(status, trailers));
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
