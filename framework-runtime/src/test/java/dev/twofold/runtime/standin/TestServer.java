package dev.twofold.runtime.standin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.twofold.runtime.model.SourceEvent;
import io.kurrent.dbclient.EventData;
import io.kurrent.dbclient.EventDataBuilder;
import io.kurrent.dbclient.KurrentDBClient;
import io.kurrent.dbclient.KurrentDBConnectionString;
import io.kurrent.dbclient.ReadAllOptions;
import io.kurrent.dbclient.RecordedEvent;
import io.kurrent.dbclient.ResolvedEvent;
import io.kurrent.dbclient.StreamMetadata;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The server of one test: the one that {@code KURRENTDB_URL} names, or else the stand-in. It is
 * reached through the official client, and the methods here add and remove the test's tag.
 */
public class TestServer implements AfterEachCallback {
  private static final String REAL = System.getenv("KURRENTDB_URL");

  public final Names names = Names.unique();

  private final Supplier<KurrentStandIn> standIns;
  private KurrentStandIn standIn;
  private KurrentDBClient client;

  /** Injected faults are meant for the product, so the test's own calls then go around them. */
  private boolean injectsFaults;

  public TestServer() {
    this(KurrentStandIn::new);
  }

  public TestServer(Supplier<KurrentStandIn> standIns) {
    this.standIns = standIns;
    standIn = REAL == null ? standIns.get() : null;
  }

  public String url() {
    return REAL == null ? standIn.connectionString() : REAL;
  }

  public KurrentDBClient client() {
    if (client == null) {
      client = KurrentDBClient.create(KurrentDBConnectionString.parseOrThrow(url()));
    }
    return client;
  }

  /** Skips the test on a real server, which cannot be told to fail. */
  public KurrentStandIn standIn() {
    assumeTrue(standIn != null, "It needs the stand-in");
    injectsFaults = true;
    return standIn;
  }

  /** Puts an empty server in this one's place. Skips the test on a real server. */
  public void replace() {
    standIn();
    close();
    standIn = standIns.get();
  }

  public void append(String stream, String type, String body) {
    append(stream, type, body, "");
  }

  public void append(String stream, String type, String body, String metadata) {
    if (injectsFaults) {
      standIn.append(names.of(stream), type, body, metadata);
    } else {
      EventData event =
          EventDataBuilder.json(type, body.getBytes(UTF_8))
              .metadataAsBytes(metadata.getBytes(UTF_8))
              .build();
      client().appendToStream(names.of(stream), event).join();
    }
  }

  /** Appends with one call for each stream, so only the order within a stream is kept. */
  public void append(List<SourceEvent> events) {
    events.stream()
        .collect(groupingBy(SourceEvent::streamId, LinkedHashMap::new, toList()))
        .forEach((stream, own) ->
            client()
                .appendToStream(
                    names.of(stream),
                    own.stream()
                        .map(
                            event -> EventDataBuilder.json(event.eventType(), event.body()).build())
                        .iterator())
                .join());
  }

  /** Hides a stream's events before a revision. */
  public void truncate(String stream, long before) {
    StreamMetadata metadata = new StreamMetadata();
    metadata.setTruncateBefore(before);
    client().setStreamMetadata(names.of(stream), metadata).join();
  }

  public void softDelete(String stream) {
    client().deleteStream(names.of(stream)).join();
  }

  public void hardDelete(String stream) {
    client().tombstoneStream(names.of(stream)).join();
  }

  /** Returns what the log holds of this test's streams whose names match, in its order. */
  public List<SourceEvent> written(String streamRegex) {
    return (injectsFaults ? standIn.written(".*").stream() : readAll())
        .filter(event -> names.owns(event.streamId()))
        .map(names::untagged)
        .filter(event -> event.streamId().matches(streamRegex))
        .toList();
  }

  private Stream<SourceEvent> readAll() {
    return client().readAll(ReadAllOptions.get().fromStart()).join().getEvents().stream()
        .map(ResolvedEvent::getOriginalEvent)
        .map(TestServer::event);
  }

  private static SourceEvent event(RecordedEvent event) {
    return new SourceEvent(
        event.getStreamId(),
        event.getEventType(),
        event.getRevision(),
        event.getEventId(),
        event.getCreated(),
        event.getEventData(),
        event.getUserMetadata());
  }

  @Override
  public void afterEach(ExtensionContext context) {
    close();
  }

  private void close() {
    if (client != null) {
      client.shutdown().join();
      client = null;
    }
    if (standIn != null) {
      standIn.close();
    }
  }
}
