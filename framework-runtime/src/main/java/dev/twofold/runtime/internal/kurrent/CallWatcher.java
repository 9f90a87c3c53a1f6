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
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Sits between the client and gRPC, to see how each call ends and to edit its request. */
final class CallWatcher implements ClientInterceptor {
  private static final Set<String> OUR_SERVICES =
      Set.of(StreamsGrpc.SERVICE_NAME, ProjectionsGrpc.SERVICE_NAME);

  /** Told of the end of each call that starts from now on. */
  volatile Consumer<Lost> onCallEnd = end -> {};

  volatile UnaryOperator<Object> edit = UnaryOperator.identity();

  /** Why the client's own calls, by which it finds a node, last failed. */
  volatile @Nullable Status connectFailure;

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
