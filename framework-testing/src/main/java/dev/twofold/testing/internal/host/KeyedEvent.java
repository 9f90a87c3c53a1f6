package dev.twofold.testing.internal.host;

import dev.twofold.runtime.spi.Decoder;
import dev.twofold.runtime.spi.Event;
import java.io.IOException;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An event whose partition is known. */
record KeyedEvent(Event event, String partition) implements Event {
  @Override
  public String streamId() {
    return event.streamId();
  }

  @Override
  public String eventType() {
    return event.eventType();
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
  public boolean hasBody() {
    return event.hasBody();
  }

  @Override
  public <T extends @Nullable Object> T body(Decoder<T> decoder) throws IOException {
    return event.body(decoder);
  }

  @Override
  public <T extends @Nullable Object> @Nullable T metadata(Decoder<T> decoder) throws IOException {
    return event.metadata(decoder);
  }
}
