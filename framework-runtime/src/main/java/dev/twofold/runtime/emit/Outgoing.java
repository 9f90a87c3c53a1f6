package dev.twofold.runtime.emit;

import dev.twofold.runtime.model.EmittedEvent;
import java.util.UUID;

/**
 * An emitted event on its way out.
 *
 * @param sequence counts the projection's sent events from 0, without gaps and across rebuilds
 * @param id the same whenever this event is sent
 */
public record Outgoing(long sequence, UUID id, EmittedEvent event) {}
