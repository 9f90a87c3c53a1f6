package dev.twofold.runtime.codec;

import dev.twofold.annotations.Context;
import dev.twofold.annotations.Json;
import dev.twofold.runtime.internal.json.Limits;
import dev.twofold.runtime.spi.Effects;
import dev.twofold.runtime.spi.Event;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The {@link Context} of one handler, which is pointed at each event in turn. */
public final class HandlerContext implements Context {
  private @Nullable Event event;
  private @Nullable Effects effects;

  /** Points this context at an event. A partition method has no effects. */
  public Context of(Event event, @Nullable Effects effects) {
    this.event = event;
    this.effects = effects;
    return this;
  }

  @Override
  public String streamId() {
    return event().streamId();
  }

  @Override
  public String category() {
    String stream = streamId();
    int dash = stream.indexOf('-');
    return dash < 0 ? stream : stream.substring(0, dash);
  }

  @Override
  public String id() {
    String stream = streamId();
    return stream.substring(stream.indexOf('-') + 1);
  }

  @Override
  public String eventType() {
    return event().eventType();
  }

  @Override
  public long sequenceNumber() {
    return event().sequenceNumber();
  }

  @Override
  public UUID eventId() {
    return event().eventId();
  }

  @Override
  public Instant created() {
    return event().created();
  }

  @Override
  public String partition() {
    return event().partition();
  }

  @Override
  public void emit(String stream, Object body) {
    Class<?> type = Objects.requireNonNull(body, "The body of an emitted event is null").getClass();
    if (body instanceof Json
        || type.isArray()
        || type.isAnonymousClass()
        || Bean.isPlatform(type)) {
      throw new IllegalArgumentException(
          "The class of this body names no event type. Call emit(stream, type, body)");
    }
    emit(stream, type.getSimpleName(), body, null);
  }

  @Override
  public void emit(String stream, String type, Object body) {
    emit(stream, type, body, null);
  }

  @Override
  public void emit(String stream, String type, Object body, @Nullable Object metadata) {
    byte[] json = JsonText.emitted(body, Output::write);
    if (json[0] != '{' && json[0] != '[') {
      throw new IllegalArgumentException(
          "The body of an emitted event must be an object or an array");
    }
    byte[] notes = metadata(metadata);
    long size = 2L * String.valueOf(type).length() + json.length;
    if (size + (notes == null ? 0 : notes.length) > Limits.EMITTED) {
      throw JsonText.tooLargeToEmit();
    }
    effects().emit(stream, type, json, notes);
  }

  @Override
  public void linkTo(String stream) {
    linkTo(stream, null);
  }

  @Override
  public void linkTo(String stream, @Nullable Object metadata) {
    effects().link(stream, metadata(metadata));
  }

  @Override
  public void log(String text) {
    if (effects == null) {
      System.getLogger(Context.class.getName()).log(System.Logger.Level.INFO, text);
    } else {
      effects.log(String.valueOf(text));
    }
  }

  @Override
  public void remove() {
    effects().remove();
  }

  private static byte @Nullable [] metadata(@Nullable Object metadata) {
    if (metadata == null) {
      return null;
    }
    byte[] bytes = JsonText.emitted(metadata, Output::write);
    // Most metadata has no null to leave out, so it need not be parsed.
    if (bytes[0] == '{' && !new String(bytes, StandardCharsets.ISO_8859_1).contains(":null")) {
      return bytes.length == 2 ? null : bytes;
    }
    JsonValue json = JsonValue.of(metadata, Output::write);
    if (!json.isObject() && !json.isNull()) {
      throw new IllegalArgumentException("Metadata must be a record or a map");
    }
    Map<String, JsonValue> entries = new LinkedHashMap<>(json.members());
    entries.values().removeIf(JsonValue::isNull);
    return entries.isEmpty() ? null : JsonText.emitted(entries, Output::write);
  }

  private Event event() {
    return Objects.requireNonNull(event);
  }

  private Effects effects() {
    if (effects == null) {
      throw new IllegalStateException(
          "A @PartitionBy or @Upcast method cannot emit, link or remove");
    }
    return effects;
  }
}
