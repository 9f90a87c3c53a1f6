package dev.twofold.runtime.internal.kurrent;

import com.google.common.base.Throwables;
import dev.failsafe.function.CheckedSupplier;
import dev.twofold.runtime.internal.retry.Retries;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.SourceUnavailableException;
import java.security.cert.CertificateException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A server's address, and what its failures mean. */
final class Server {
  private static final Logger LOG = LoggerFactory.getLogger(Server.class);

  private final Map<Thread, String> outages = new ConcurrentHashMap<>();
  private final ConnectionString address;
  private final boolean usesGossip;
  private volatile boolean hasAnswered;

  /** Where the last failure pointed. Without gossip, the client would return to the follower. */
  private volatile @Nullable String leader;

  Server(String connectionString) {
    address = ConnectionString.parse(connectionString);
    usesGossip = address.usesGossip();
  }

  ClientSession newSession() {
    return open(address);
  }

  /** Only the leader answers questions about projections, and it always has the latest appends. */
  ClientSession newLeaderSession() {
    return open(address.preferringLeader());
  }

  private ClientSession open(ConnectionString given) {
    String named = leader;
    return new ClientSession(named == null ? given : given.at(named), () -> hasAnswered = true);
  }

  /** Lets the next session go where a failure points, and returns whether it points anywhere. */
  boolean redirect(Lost lost) {
    leader = usesGossip ? null : lost.leader;
    return lost.leader != null;
  }

  /** Repeats work for as long as it throws {@link Lost}. */
  <T> T persist(CheckedSupplier<T> work) throws InterruptedException {
    try {
      return Retries.get(Retries.forever(Lost.class::isInstance, this::reconnecting), work);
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
  void rethrowIfFinal(Lost lost, String attempt, String rights) {
    String tried = leader == null ? toString() : this + " through its leader at " + leader;
    if (redirect(lost)) {
      return;
    }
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
              // A server that restarts may break off a handshake, but keeps its certificate.
              hasCause(lost, hasAnswered ? CertificateException.class : SSLException.class)
                  ? " failed the TLS handshake. Add tlsCaFile=FILE to the connection string for a private certificate, or tls=false for an insecure server"
                  : null;
        };
    if (problem != null) {
      throw new TwofoldException(this + problem + " (" + lost.getMessage() + ")", lost);
    }
    if (!hasAnswered) {
      throw new SourceUnavailableException(
          "Cannot reach " + tried + " (" + lost.getMessage() + ")", lost);
    }
  }

  private static boolean hasCause(Throwable failure, Class<?> kind) {
    return Throwables.getCausalChain(failure).stream().anyMatch(kind::isInstance);
  }

  /** Names the server without its credentials. */
  @Override
  public String toString() {
    return "KurrentDB at " + address;
  }
}
