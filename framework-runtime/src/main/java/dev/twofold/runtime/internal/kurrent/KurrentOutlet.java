package dev.twofold.runtime.internal.kurrent;

import static java.util.Objects.requireNonNull;

import dev.twofold.runtime.emit.Outgoing;
import dev.twofold.runtime.emit.Outlet;
import dev.twofold.runtime.internal.emit.EventIds;
import dev.twofold.runtime.internal.replay.ResultEvents;
import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Appends a projection's events, one stream after another in the order of their emission. */
final class KurrentOutlet implements Outlet {
  /** Well below the smallest limit that servers put on an append by default, 1 MiB. */
  private static final int MAX_CHARACTERS = 1 << 17;

  private static final int MAX_STREAMS = 10_000;

  private final Server server;
  private final ProjectionDefinition<?> projection;
  private final EventIds ids;
  private final Map<String, EmittedStream> streams = new HashMap<>();
  private @Nullable ClientSession session;

  private KurrentOutlet(Server server, ProjectionDefinition<?> projection) {
    this.server = server;
    this.projection = projection;
    ids = new EventIds(projection.name());
  }

  static KurrentOutlet open(Server server, ProjectionDefinition<?> projection)
      throws InterruptedException {
    KurrentOutlet outlet = new KurrentOutlet(server, projection);
    return outlet.persist("note that " + projection.name() + " emits from a JVM", outlet::claim);
  }

  private KurrentOutlet claim(ClientSession opened) throws Lost, InterruptedException {
    String name = projection.name();
    // A follower would ignore the next question, but answers this one by naming the leader.
    opened.probe();
    if (opened.scripts().stream()
        .anyMatch(script -> ScriptNames.projectionOf(script.getName()).equals(name))) {
      throw new TwofoldException(
          "%s is deployed as a script on %s, and the script writes the same streams, so each event would be there twice. Run it in memory without --emit, or remove the script with `twofold delete %s`."
              .formatted(name, server, name));
    }
    EmitClaim.set(opened, name, true);
    return this;
  }

  @Override
  public void send(List<Outgoing> events) throws InterruptedException {
    for (int from = 0, to; from < events.size(); from = to) {
      to = endOfRun(events, from);
      Outgoing first = events.get(from);
      long revision = append(events.subList(from, to));
      if (revision >= 0 && ResultEvents.needsLink(projection, first.event())) {
        EmittedEvent link =
            new EmittedEvent(
                requireNonNull(projection.resultStream()),
                EmittedEvent.LINK,
                revision + "@" + first.event().streamId(),
                null);
        append(List.of(ids.identify(first.sequence(), link)));
      }
    }
  }

  /** Returns the end of the events that can go in one append. */
  private int endOfRun(List<Outgoing> events, int from) {
    EmittedEvent first = events.get(from).event();
    if (ResultEvents.needsLink(projection, first)) {
      return from + 1;
    }
    long characters = 0;
    int to = from;
    for (; to < events.size(); to++) {
      EmittedEvent event = events.get(to).event();
      characters += event.data().length() + String.valueOf(event.metadata()).length();
      if (to > from
          && (characters > MAX_CHARACTERS || !event.streamId().equals(first.streamId()))) {
        break;
      }
    }
    return to;
  }

  private long append(List<Outgoing> run) throws InterruptedException {
    String name = run.get(0).event().streamId();
    if (streams.size() >= MAX_STREAMS) {
      streams.clear();
    }
    EmittedStream stream =
        streams.computeIfAbsent(name, _ -> new EmittedStream(projection.name(), ids, name));
    return persist("append to " + name, opened -> stream.append(opened, run));
  }

  private <T> T persist(String attempt, ClientSession.Work<T> work) throws InterruptedException {
    return server.persist(() -> {
      ClientSession opened = session == null ? server.newLeaderSession() : session;
      session = opened;
      boolean done = false;
      try {
        T result = work.run(opened);
        done = true;
        return result;
      } catch (Lost lost) {
        server.rethrowIfFinal(
            lost, attempt, "Grant access to the stream; those that start with $ need $admins");
        throw lost;
      } finally {
        if (!done) {
          close();
        }
      }
    });
  }

  @Override
  public void close() {
    if (session != null) {
      session.close();
      session = null;
    }
  }
}
