package dev.twofold.runtime.internal.replay;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.twofold.runtime.codec.BadValue;
import dev.twofold.runtime.codec.Shareable;
import dev.twofold.runtime.internal.json.JsonText;
import dev.twofold.runtime.internal.json.Limits;
import dev.twofold.runtime.internal.json.ValueReader;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.spi.Decoder;
import dev.twofold.runtime.spi.Event;
import java.io.IOException;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An event on its way to a handler, with what has been decoded of it. */
public final class Delivery implements Event {
  private static final byte[] EMPTY_OBJECT = {'{', '}'};

  final SourceEvent event;
  final boolean deletion;

  // Copies spare the fold the event's own memory, which another processor has in its cache.
  final int size;
  final boolean unmapped;
  private final String type;

  /** Its place in its batch. */
  int index;

  int origin = Batch.NO_ORIGIN;

  /** Null until it is known, and if finding it failed. */
  @Nullable String key;

  /** The key's {@link SlotTable#hash}. */
  int hash;

  @Nullable Throwable keyFailure;

  /** Null unless other projections get the same batch. */
  @Nullable SharedBodies sharedBodies;

  private final ValueReader reader;
  private @Nullable Decoder<?> bodyDecoder;
  private @Nullable Object decodedBody;

  /** What else is decoded: the metadata, and further copies of the body. */
  private @Nullable Decoded decoded;

  private record Decoded(
      Decoder<?> decoder, boolean body, @Nullable Object value, @Nullable Decoded next) {}

  public Delivery(SourceEvent event, boolean deletion, ValueReader reader) {
    this.event = event;
    this.deletion = deletion;
    this.reader = reader;
    size = event.size();
    unmapped = Unmapped.is(event);
    type = event.eventType();
  }

  public void assignTo(@Nullable String partition) {
    key = partition;
    hash = partition == null ? 0 : SlotTable.hash(partition);
  }

  @Override
  public String streamId() {
    return deletion ? Router.deletedStream(event) : event.streamId();
  }

  @Override
  public String eventType() {
    return type;
  }

  @Override
  public long sequenceNumber() {
    return event.sequenceNumber();
  }

  @Override
  public UUID eventId() {
    return event.eventId();
  }

  @Override
  public Instant created() {
    return event.created();
  }

  @Override
  public String partition() {
    return key == null ? "" : key;
  }

  @Override
  public <T extends @Nullable Object> T body(Decoder<T> decoder) throws IOException {
    return decode(decoder, true);
  }

  @Override
  public <T extends @Nullable Object> @Nullable T metadata(Decoder<T> decoder) throws IOException {
    return event.metadata().length == 0 ? null : decode(decoder, false);
  }

  @SuppressWarnings({
    "unchecked",
    "NullAway",
    "ReferenceEquality"
  }) // A value has the type of the decoder it is kept under.
  private <T extends @Nullable Object> T decode(Decoder<T> decoder, boolean body)
      throws IOException {
    if (body && decoder == bodyDecoder) {
      return (T) decodedBody;
    }
    for (Decoded known = decoded; known != null; known = known.next) {
      if (known.decoder == decoder && known.body == body) {
        return (T) known.value;
      }
    }
    String part = body ? "The body" : "The metadata";
    if ((body ? event.body() : event.metadata()).length > Limits.EVENT) {
      throw new IOException(Limits.exceeded(part, Limits.EVENT));
    }
    try {
      T value =
          body
              ? readBody(decoder)
              : reader.read(
                  event.metadata(),
                  json -> json.hasToken(JsonToken.VALUE_NULL) ? null : decoder.read(json));
      if (body && bodyDecoder == null) {
        bodyDecoder = decoder;
        decodedBody = value;
      } else {
        decoded = new Decoded(decoder, body, value, decoded);
      }
      return value;
    } catch (JsonParseException | StreamConstraintsException e) {
      throw new IOException(part + " cannot be read as JSON: " + JsonText.complaint(e), e);
    } catch (BadValue e) {
      throw e.of(part);
    }
  }

  private <T extends @Nullable Object> T readBody(Decoder<T> decoder) throws IOException {
    if (sharedBodies != null && decoder instanceof Shareable<T> shareable) {
      T shared = sharedBodies.find(index, shareable, reader);
      if (shared != null) {
        return shared;
      }
    }
    return reader.read(event.body().length > 0 ? event.body() : EMPTY_OBJECT, decoder);
  }
}
