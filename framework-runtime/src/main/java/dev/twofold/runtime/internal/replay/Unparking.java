package dev.twofold.runtime.internal.replay;

import dev.twofold.runtime.internal.json.ValueReader;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.Ledger;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.model.ParkedEvent;
import dev.twofold.runtime.model.ProjectionFailedException;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.util.List;
import java.util.Set;

/**
 * Works off a partition's parked events. Each is a commit like any other, so a running writer sees
 * that the generation has changed and reloads.
 */
public final class Unparking {
  private Unparking() {}

  /**
   * Handles or skips the partition's first parked event.
   *
   * @return false if it has none
   * @throws ProjectionFailedException if the event fails again; it stays parked
   */
  public static <S> boolean first(
      ProjectionDefinition<S> definition,
      Store store,
      Generation generation,
      Settings settings,
      String partition,
      boolean skip) {
    List<ParkedEvent> first = store.parked(generation, partition, 0, 1);
    if (first.isEmpty()) {
      return false;
    }
    ParkedEvent parked = first.getFirst();
    Ledger ledger = generation.ledger();
    try (Fold<S> fold = new Fold<>(definition, store, generation, settings, Set.of(), false)) {
      if (!skip) {
        Delivery delivery =
            new Delivery(
                parked.event(),
                new Router(definition).route(parked.event()) == Router.Route.DELETE,
                new ValueReader());
        delivery.assignTo(partition);
        fold.apply(List.of(delivery), _ -> new Checkpoint(parked.position(), ""));
      }
      fold.pending().unparked.add(parked.number());
      // The event was counted as handled when it was parked.
      fold.commit(
          new Ledger(
              ledger.checkpoint(),
              ledger.fraction(),
              ledger.shared(),
              ledger.handled(),
              ledger.emitted() + fold.pending().emitted.size(),
              ledger.parked(),
              ledger.stop()));
      return true;
    } catch (EventFailure failure) {
      throw new ProjectionFailedException(
          definition.name(),
          failure.fault(parked.event(), parked.position(), partition),
          failure.getCause());
    }
  }
}
