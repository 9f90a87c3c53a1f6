package dev.twofold.runtime.internal.kurrent;

import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.Interest;
import dev.twofold.runtime.source.SourceUnavailableException;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** KurrentDB's {@code $all}. */
public final class KurrentSource implements EventSource {
  private final String connectionString;
  private final String hosts;
  private volatile boolean hasAnswered;

  public KurrentSource(String connectionString) {
    this.connectionString = connectionString;
    hosts =
        Arrays.stream(ClientSession.settings(connectionString).getHosts())
            .map(host -> host.getHost() + ":" + host.getPort())
            .collect(Collectors.joining(","));
  }

  @Override
  public Feed open(Interest interest, Checkpoint after) {
    return new KurrentFeed(this, interest, after);
  }

  ClientSession newSession() {
    return new ClientSession(connectionString);
  }

  void answered() {
    hasAnswered = true;
  }

  /** Throws if connecting again would not help, or if the address may be wrong. */
  void rethrowIfFinal(ClientSession.Lost lost) {
    String problem =
        switch (lost.status.getCode()) {
          case UNAUTHENTICATED -> " refused the user name or password";
          case PERMISSION_DENIED ->
              " does not let this user read $all. Add the user to $admins, or grant read access to $all";
          case INVALID_ARGUMENT, UNIMPLEMENTED -> " refused the subscription";
          case RESOURCE_EXHAUSTED ->
              String.valueOf(lost.status.getDescription()).contains("exceeds maximum size")
                  ? " has an event larger than the client's limit of 17 MiB"
                  : null;
          default ->
              !hasAnswered && isTls(lost)
                  ? " failed the TLS handshake. Add tlsCaFile=FILE to the connection string for a private certificate, or tls=false for an insecure server"
                  : null;
        };
    if (problem != null) {
      throw new TwofoldException(this + problem + " (" + lost.getMessage() + ")", lost);
    }
    if (!hasAnswered) {
      throw new SourceUnavailableException(
          "Cannot reach " + this + " (" + lost.getMessage() + ")", lost);
    }
  }

  private static boolean isTls(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(20)
        .anyMatch(SSLException.class::isInstance);
  }

  /** Names the server without its credentials. */
  @Override
  public String toString() {
    return "KurrentDB at " + hosts;
  }
}
