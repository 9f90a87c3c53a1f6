package dev.twofold.runtime.internal.kurrent;

import com.google.common.base.Throwables;
import io.grpc.Metadata;
import io.grpc.Status;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A call failed, or the subscription ended. */
final class Lost extends Exception {
  private static final long serialVersionUID = 1;

  private static final Pattern ENDPOINT = Pattern.compile("[\\w.-]+:\\d{1,5}");

  final transient Status status;

  /** Where a follower said that the leader is, as {@code HOST:PORT}. */
  final @Nullable String leader;

  Lost(Status status) {
    this(status, null);
  }

  Lost(Status status, @Nullable String leader) {
    // Only the last cause says what is wrong with a certificate.
    super(
        status.getCode()
            + (status.getDescription() == null ? "" : ": " + brief(status.getDescription()))
            + (status.getCause() == null
                ? ""
                : " (" + brief(Throwables.getRootCause(status.getCause()).getMessage()) + ")"),
        status.getCause());
    this.status = status;
    this.leader = leader;
  }

  /** Leaves out Netty's dumps of its pipeline and of the bytes that it received. */
  private static String brief(@Nullable String text) {
    return String.valueOf(text).replaceFirst("(?s)(\\n|: \\p{XDigit}{20}).*", "");
  }

  /** Reads what the server adds to a status. */
  static Lost of(Status status, Metadata trailers) {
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
