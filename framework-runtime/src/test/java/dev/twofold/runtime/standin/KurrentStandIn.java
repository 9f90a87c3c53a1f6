package dev.twofold.runtime.standin;

import dev.twofold.runtime.internal.file.FileFeed;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.Feed;
import io.grpc.Status;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Test code that answers reads, subscriptions, appends and projection management on loopback, as
 * KurrentDB's source says that a server does. It is not a database.
 */
public final class KurrentStandIn implements AutoCloseable {
  /** The ways in which a server ends a subscription. */
  public enum Drop {
    UNAVAILABLE,
    CANCELLED,
    COMPLETED,
    NOT_LEADER
  }

  /** What became of an append that timed out. */
  public enum AppendFault {
    NOT_WRITTEN,
    WRITTEN
  }

  /** How the server treats projections. */
  public enum Mode {
    ALL,
    /** Users' scripts are accepted, and never start. */
    SYSTEM,
    /** The service is absent. */
    NONE,
    /** The service never answers. */
    FOLLOWER,
    /** The fields for the engine and for properties are skipped. */
    OLD_SERVER
  }

  private final Log log = new Log();
  private final Faults faults = new Faults();
  private final StreamsService streams = new StreamsService(log, faults);
  private final ProjectionsService projections = new ProjectionsService(log, faults);
  private final Cluster cluster = new Cluster(streams, projections);

  /** Starts on a free port. */
  public KurrentStandIn() {
    cluster.addNode();
  }

  /** Starts on a free port, and runs deployed scripts. */
  public KurrentStandIn(ScriptEngine scripts) {
    this();
    projections.scripts = scripts;
  }

  /** Adds a node that does not lead. */
  public KurrentStandIn withFollower() {
    cluster.addNode();
    return this;
  }

  /** Names the first node alone. */
  public String connectionString() {
    return "kurrentdb://" + cluster.addresses().get(0) + "?tls=false";
  }

  /** Names every node, so that the client asks for gossip. */
  public String clusterConnectionString() {
    return "kurrentdb://" + String.join(",", cluster.addresses()) + "?tls=false";
  }

  /** Appends the stream's next event, with a new id. */
  public Position append(String stream, String type, String body) {
    return append(stream, type, body, "");
  }

  public Position append(String stream, String type, String body, String metadata) {
    return get(() -> log.append(stream, type, body, metadata));
  }

  public Position append(SourceEvent event) {
    return appendTransaction(List.of(event));
  }

  /** Appends every event of a JSON array or JSON Lines file. */
  public KurrentStandIn load(Path file) throws InterruptedException {
    try (Feed feed = new FileFeed(file, Checkpoint.START)) {
      Batch batch;
      do {
        batch = feed.next();
        batch.events().forEach(this::append);
      } while (batch.tail() != Batch.Tail.END);
    }
    return this;
  }

  /** Appends events that share a commit position, as an explicit transaction's do. */
  public Position appendTransaction(List<SourceEvent> events) {
    return get(() -> log.write(events));
  }

  /** Hides a stream's events before a revision. {@code Long.MAX_VALUE} is a soft delete. */
  public void truncate(String stream, long before) {
    run(() -> log.truncate(stream, before));
  }

  public void hardDelete(String stream) {
    run(() -> log.tombstone(stream));
  }

  /** Returns all that was written to the streams whose names match, in the order of the log. */
  public List<SourceEvent> written(String streamRegex) {
    Predicate<String> matches = Pattern.compile(streamRegex).asMatchPredicate();
    return get(() ->
        log.all.stream()
            .map(Log.Entry::event)
            .filter(event -> matches.test(event.streamId()))
            .toList());
  }

  /** Ends every subscription. */
  public void drop(Drop how) {
    synchronized (log) {
      for (StreamsService.Subscriber subscriber : streams.subscribers) {
        switch (how) {
          case UNAVAILABLE -> subscriber.out.onError(Status.UNAVAILABLE.asException());
          case CANCELLED -> subscriber.out.onError(Status.CANCELLED.asException());
          case COMPLETED -> subscriber.out.onCompleted();
          case NOT_LEADER -> subscriber.out.onError(cluster.notLeader());
        }
      }
      streams.subscribers.clear();
    }
  }

  /** Lets the next node lead, and ends every subscription. */
  public void changeLeader() {
    synchronized (log) {
      cluster.electNext();
      drop(Drop.NOT_LEADER);
    }
  }

  /** Lets the next node lead. The subscriptions stay open, and get nothing more. */
  public void isolateLeader() {
    synchronized (log) {
      cluster.electNext();
      streams.subscribers.clear();
    }
  }

  /** Lets one later append time out. */
  public void failAppend(AppendFault how) {
    run(() -> faults.appends.add(how));
  }

  public int appendFaultsLeft() {
    return get(faults.appends::size);
  }

  /** Fails every later call with a status, or with null none. */
  public void refuse(Status status) {
    run(() -> faults.refusal = status);
  }

  /** Sets whether callers lack the right to read {@code $all}. */
  public void denyAll(boolean denied) {
    run(() -> faults.deniesAll = denied);
  }

  public KurrentStandIn mode(Mode mode) {
    run(() -> projections.mode = mode);
    return this;
  }

  public void failNextReset() {
    run(() -> projections.failsNextReset = true);
  }

  /** Runs {@code $by_category} from the start of the log, so a second call links events again. */
  public void linkCategories() {
    synchronized (log) {
      Deployed categories = projections.find(Deployed.BY_CATEGORY);
      categories.enabled = true;
      categories.checkpoint = 0;
      log.changed();
    }
  }

  public int subscriptions() {
    return get(streams.subscribers::size);
  }

  /** Returns how many events all subscriptions have been sent. */
  public long eventsSent() {
    return get(() -> streams.eventsSent);
  }

  private <T> T get(Supplier<T> work) {
    synchronized (log) {
      return work.get();
    }
  }

  private void run(Runnable work) {
    synchronized (log) {
      work.run();
    }
  }

  /** Starts again after {@link #close}, on the same port and with the same log. */
  public void start() {
    cluster.start();
  }

  @Override
  public void close() {
    try {
      cluster.stop();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    run(streams.subscribers::clear);
  }
}
