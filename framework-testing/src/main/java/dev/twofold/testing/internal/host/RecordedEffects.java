package dev.twofold.testing.internal.host;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.spi.Effects;
import dev.twofold.runtime.spi.Event;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Keeps what the handler of one event does beside changing its state. */
final class RecordedEffects implements Effects {
  final List<Emitted> emitted = new ArrayList<>();
  final List<String> logs = new ArrayList<>();
  boolean removed;

  private final Event event;
  private final @Nullable Handle sql;

  RecordedEffects(Event event, @Nullable Handle sql) {
    this.sql = sql;
    this.event = event;
  }

  @Override
  public void emit(String stream, String type, byte[] body, byte @Nullable [] metadata) {
    add(stream, type, Documents.parse(body), metadata);
  }

  @Override
  public void link(String stream, byte @Nullable [] metadata) {
    add(
        stream,
        EmittedEvent.LINK,
        TextNode.valueOf(event.sequenceNumber() + "@" + event.streamId()),
        metadata);
  }

  private void add(
      @Nullable String stream, @Nullable String type, JsonNode data, byte @Nullable [] metadata) {
    if (stream == null || stream.isBlank() || type == null || type.isBlank()) {
      throw new IllegalArgumentException("An emitted event's stream and type must not be blank");
    }
    emitted.add(
        new Emitted(
            stream,
            type,
            data,
            metadata == null ? MissingNode.getInstance() : Documents.parse(metadata)));
  }

  @Override
  public void log(String text) {
    logs.add(String.valueOf(text));
  }

  @Override
  public Handle sql() {
    return sql == null ? Effects.super.sql() : sql;
  }

  @Override
  public void remove() {
    removed = true;
  }
}
