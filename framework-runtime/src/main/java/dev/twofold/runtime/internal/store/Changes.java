package dev.twofold.runtime.internal.store;

import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.model.ParkedEvent;
import dev.twofold.runtime.model.Position;
import java.util.List;
import java.util.stream.Stream;

/**
 * Everything that one batch writes.
 *
 * @param inserted rows that the store does not have
 * @param updated rows that it has
 * @param unparked the numbers of parked events that are done with
 */
public record Changes(
    Ledger ledger,
    List<StateRow> inserted,
    List<StateRow> updated,
    List<String> removed,
    List<Outgoing> emitted,
    List<ParkedEvent> parked,
    List<Long> unparked) {
  /** An emitted event, with the position of the event that caused it. */
  public record Outgoing(Position cause, EmittedEvent event) {}

  public Stream<StateRow> written() {
    return Stream.concat(inserted.stream(), updated.stream());
  }

  public boolean areOnlyWrittenStates() {
    return removed.isEmpty() && emitted.isEmpty() && parked.isEmpty() && unparked.isEmpty();
  }

  /** Returns changes to the ledger alone. */
  public static Changes of(Ledger ledger) {
    return new Changes(ledger, List.of(), List.of(), List.of(), List.of(), List.of(), List.of());
  }
}
