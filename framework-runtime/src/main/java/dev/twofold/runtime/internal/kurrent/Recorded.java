package dev.twofold.runtime.internal.kurrent;

import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.SourceEvent;
import io.kurrent.dbclient.proto.shared.Shared;
import io.kurrent.dbclient.proto.streams.StreamsOuterClass.ReadResp.ReadEvent.RecordedEvent;
import java.time.Instant;
import java.util.UUID;

/** An event or a link that a subscription sent, and its own place in the log. */
record Recorded(SourceEvent event, Position position) {
  private static final long TICKS_PER_SECOND = 10_000_000;
  private static final long NANOS_PER_TICK = 100;

  static Recorded of(RecordedEvent wire) {
    long ticks = Long.parseLong(wire.getMetadataOrThrow("created"));
    return new Recorded(
        new SourceEvent(
            wire.getStreamIdentifier().getStreamName().toStringUtf8(),
            wire.getMetadataOrThrow("type"),
            wire.getStreamRevision(),
            id(wire.getId()),
            Instant.ofEpochSecond(
                ticks / TICKS_PER_SECOND, ticks % TICKS_PER_SECOND * NANOS_PER_TICK),
            wire.getData().toByteArray(),
            wire.getCustomMetadata().toByteArray()),
        new Position(wire.getCommitPosition(), wire.getPreparePosition()));
  }

  private static UUID id(Shared.UUID wire) {
    Shared.UUID.Structured bits = wire.getStructured();
    return wire.hasStructured()
        ? new UUID(bits.getMostSignificantBits(), bits.getLeastSignificantBits())
        : UUID.fromString(wire.getString());
  }
}
