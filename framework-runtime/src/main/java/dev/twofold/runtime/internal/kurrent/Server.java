package dev.twofold.runtime.internal.kurrent;

import dev.failsafe.function.CheckedSupplier;
import dev.twofold.runtime.internal.retry.Retries;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.SourceUnavailableException;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A server's address, and what its failures mean. */
final class Server {
  private static final Logger LOG = LoggerFactory.getLogger(Server.class);

  private final String connectionString;
  private final String hosts;
  private final Map<Thread, String> outages = new ConcurrentHashMap<>();
  private volatile boolean hasAnswered;

  Server(String connectionString) {
    this.connectionString = connectionString;
    hosts =
        Arrays.stream(ClientSession.settings(connectionString).getHosts())
            .map(host -> host.getHost() + ":" + host.getPort())
            .collect(Collectors.joining(","));
  }

  ClientSession newSession() {
    return new ClientSession(connectionString, () -> hasAnswered = true);
  }

  /** Only the leader answers questions about projections, and it always has the latest appends. */
  ClientSession newLeaderSession() {
    return new ClientSession(
        connectionString.replaceAll("(?i)([?&]nodePreference=)\\w+", "$1leader"),
        () -> hasAnswered = true);
  }

  /** Repeats work for as long as it throws {@link ClientSession.Lost}. */
  <T> T persist(CheckedSupplier<T> work) throws InterruptedException {
    try {
      return Retries.get(
          Retries.forever(ClientSession.Lost.class::isInstance, this::reconnecting), work);
    } finally {
      outages.remove(Thread.currentThread());
    }
  }

  private void reconnecting(Throwable lost) {
    String outage = "Reconnecting to " + this + ": " + lost.getMessage();
    outages.put(Thread.currentThread(), outage);
    LOG.warn("{}", outage);
  }

  Optional<String> outage() {
    return outages.values().stream().findAny();
  }

  /**
   * Throws if connecting again would not help, or if the address may be wrong.
   *
   * @param attempt what was tried, such as "read $all"
   * @param rights how to get the right to do that, as a sentence
   */
  void rethrowIfFinal(ClientSession.Lost lost, String attempt, String rights) {
    String problem =
        switch (lost.status.getCode()) {
          case UNAUTHENTICATED -> " refused the user name or password";
          case PERMISSION_DENIED -> " does not let this user " + attempt + ". " + rights;
          case INVALID_ARGUMENT, UNIMPLEMENTED, FAILED_PRECONDITION -> " refused to " + attempt;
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
