package dev.twofold.testing;

import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.testing.internal.events.EventLog;
import dev.twofold.testing.internal.host.Emitted;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An event that a test gives to a projection, or expects it to emit. It is immutable. A body or
 * metadata is any object, written as Twofold writes state, or a string that holds JSON.
 */
public final class TestEvent {
  private final EventLog.Entry entry;

  /** The body's class, if that decides the type. */
  private final @Nullable Class<?> typedBy;

  private TestEvent(EventLog.Entry entry, @Nullable Class<?> typedBy) {
    this.entry = entry;
    this.typedBy = typedBy;
  }

  /**
   * Returns an event whose type is the one that the projection handles its class under, or else the
   * class's simple name.
   */
  public static TestEvent of(String stream, Object body) {
    if (body instanceof CharSequence || body instanceof Map) {
      throw new IllegalArgumentException(
          "Text or a map does not tell an event's type. Use TestEvent.of(stream, type, body) for "
              + body);
    }
    return new TestEvent(of(stream, body.getClass().getSimpleName(), body).entry, body.getClass());
  }

  /** Returns an event of a type. */
  public static TestEvent of(String stream, String type, Object body) {
    return new TestEvent(
        new EventLog.Entry(
            stream,
            type,
            SourceEvent.DEFAULT_ID,
            SourceEvent.DEFAULT_CREATED,
            Jsons.text(body),
            ""),
        null);
  }

  /** Returns the link that {@code linkTo} emits, to a target such as {@code 0@order-1}. */
  public static TestEvent link(String stream, String target) {
    return of(stream, EmittedEvent.LINK, target);
  }

  /** Returns the deletion of a stream, for a {@code @WhenDeleted} handler. */
  public static TestEvent deletionOf(String stream) {
    return new TestEvent(EventLog.Entry.deletion(stream, SourceEvent.DEFAULT_CREATED), null);
  }

  /** Returns this event with metadata. */
  public TestEvent withMetadata(Object metadata) {
    return with(entry.type(), entry.id(), entry.created(), Jsons.text(metadata));
  }

  /** Returns this event with the time that it was written. The default is the start of 2026. */
  public TestEvent at(Instant created) {
    return with(entry.type(), entry.id(), created, entry.metadata());
  }

  /** Returns this event with an id. The default is all zeros. */
  public TestEvent withId(UUID id) {
    return with(entry.type(), id, entry.created(), entry.metadata());
  }

  private TestEvent with(String type, UUID id, Instant created, String metadata) {
    return new TestEvent(
        new EventLog.Entry(entry.stream(), type, id, created, entry.body(), metadata), typedBy);
  }

  EventLog.Entry toEntry(Function<Class<?>, String> typeOfClass) {
    return typedBy == null
        ? entry
        : with(typeOfClass.apply(typedBy), entry.id(), entry.created(), entry.metadata()).entry;
  }

  Emitted toEmitted() {
    return new Emitted(
        entry.stream(),
        entry.type(),
        entry.type().equals(EmittedEvent.LINK)
            ? TextNode.valueOf(entry.body())
            : Jsons.tree(entry.body()),
        entry.metadata().isEmpty() ? MissingNode.getInstance() : Jsons.tree(entry.metadata()));
  }

  @Override
  public String toString() {
    return entry.stream() + " " + entry.type() + " " + entry.body();
  }
}
