package dev.twofold.runtime.internal.emit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twofold.runtime.emit.Outgoing;
import dev.twofold.runtime.model.EmittedEvent;
import java.util.UUID;

/**
 * The ids of one projection's emitted events. Each tells who wrote it and its place in their
 * sequence, so a stream itself shows what has arrived, and users' metadata stays as they gave it.
 *
 * <p>They are version 8 UUIDs: 32 bits from the projection's name, 28 from the event's content, and
 * 62 for the sequence.
 */
public final class EventIds {
  private static final long VARIANT = Long.MIN_VALUE;
  private static final long VERSION = 0x8000;
  private static final long CONTENT = 0xFFFF_0FFFL;

  private final long writer;

  public EventIds(String projection) {
    writer = (digest(projection) << 32) | VERSION;
  }

  public Outgoing identify(long sequence, EmittedEvent event) {
    long content = digest(event.eventType() + "\n" + event.data()) & CONTENT;
    return new Outgoing(sequence, new UUID(writer | content, VARIANT | sequence), event);
  }

  public boolean isOwn(UUID id) {
    return (id.getMostSignificantBits() & ~CONTENT) == writer;
  }

  public static long sequenceOf(UUID id) {
    return id.getLeastSignificantBits() & ~VARIANT;
  }

  private static long digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).getLeastSignificantBits();
  }
}
