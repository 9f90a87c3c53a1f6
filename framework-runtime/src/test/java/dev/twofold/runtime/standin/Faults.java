package dev.twofold.runtime.standin;

import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.stub.StreamObserver;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;

/** The failures that a test has asked for, and how the server words them. */
final class Faults {
  Status refusal;
  boolean deniesAll;
  final Deque<KurrentStandIn.AppendFault> appends = new ArrayDeque<>();

  /** Fails a call if it is to be refused, and returns whether it was. */
  boolean refused(StreamObserver<?> out) {
    if (refusal != null) {
      out.onError(refusal.asException());
      return true;
    }
    return false;
  }

  static StatusException notLeader(int leaderPort) {
    return withTrailers(
        Status.NOT_FOUND,
        Map.of(
            "exception",
            "not-leader",
            "leader-endpoint-host",
            Cluster.HOST,
            "leader-endpoint-port",
            Integer.toString(leaderPort)));
  }

  static StatusException denied() {
    return withTrailers(Status.PERMISSION_DENIED, Map.of("exception", "access-denied"));
  }

  static StatusException deleted(String stream) {
    return withTrailers(
        Status.FAILED_PRECONDITION, Map.of("exception", "stream-deleted", "stream-name", stream));
  }

  private static StatusException withTrailers(Status status, Map<String, String> values) {
    Metadata trailers = new Metadata();
    values.forEach((key, value) ->
        trailers.put(Metadata.Key.of(key, Metadata.ASCII_STRING_MARSHALLER), value));
    return status.asException(trailers);
  }
}
