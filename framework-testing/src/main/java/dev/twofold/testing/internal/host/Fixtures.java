package dev.twofold.testing.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.ImmutableList;
import dev.twofold.runtime.internal.file.FileFeed;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.Feed;
import dev.twofold.testing.internal.compile.TemporaryDirectory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads event files exactly as the runtime does, so that every host gets the same defaults. */
public final class Fixtures extends AbstractIterator<SourceEvent> implements AutoCloseable {
  private final Feed feed;
  private Iterator<SourceEvent> batch = Collections.emptyIterator();
  private boolean ended;

  private Fixtures(Feed feed) {
    this.feed = feed;
  }

  /** Starts streaming a file's events. */
  public static Fixtures open(Path file) {
    return new Fixtures(new FileFeed(file, Checkpoint.START));
  }

  /** Returns all events of a file. */
  public static List<SourceEvent> read(Path file) {
    try (Fixtures events = open(file)) {
      return ImmutableList.copyOf(events);
    }
  }

  /** Returns the events of a JSON array, or of JSON Lines. */
  public static List<SourceEvent> parse(String text) {
    return read(new ByteArrayInputStream(text.getBytes(UTF_8)), "events.json");
  }

  /** Returns all events of a stream, which messages call by a file's name. */
  public static List<SourceEvent> read(InputStream in, String fileName) {
    try (TemporaryDirectory directory = new TemporaryDirectory()) {
      Path file = directory.path().resolve(fileName);
      Files.copy(in, file);
      return read(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the text of a file that has these events, one to a line, without their numbers. */
  public static String print(List<SourceEvent> events) {
    return events.stream().map(event -> "\n  " + toJson(event)).collect(joining(",", "[", "\n]"));
  }

  /** Returns an event as a file has it, without its number and without defaults. */
  public static ObjectNode toJson(SourceEvent event) {
    ObjectNode json =
        Documents.MAPPER
            .createObjectNode()
            .put("streamId", event.streamId())
            .put("eventType", event.eventType());
    putDocument(json, "data", event.bodyText());
    putDocument(json, "metadata", event.metadataText());
    if (!event.created().equals(SourceEvent.DEFAULT_CREATED)) {
      json.put("created", event.created().toString());
    }
    if (!event.eventId().equals(SourceEvent.DEFAULT_ID)) {
      json.put("eventId", event.eventId().toString());
    }
    return json;
  }

  private static void putDocument(ObjectNode event, String name, String text) {
    if (!text.isEmpty()) {
      event.set(
          name, Documents.tryParse(text).filter(JsonNode::isObject).orElse(TextNode.valueOf(text)));
    }
  }

  @Override
  protected @Nullable SourceEvent computeNext() {
    try {
      while (!batch.hasNext() && !ended) {
        Batch next = feed.next();
        batch = next.events().iterator();
        ended = next.tail() == Batch.Tail.END;
      }
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
    return batch.hasNext() ? batch.next() : endOfData();
  }

  private static HostException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new HostException("Interrupted while reading events", cause);
  }

  @Override
  public void close() {
    feed.close();
  }
}
