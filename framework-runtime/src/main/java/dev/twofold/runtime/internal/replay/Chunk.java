package dev.twofold.runtime.internal.replay;

import dev.twofold.runtime.internal.json.Limits;
import dev.twofold.runtime.internal.json.ValueReader;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.spi.Handler;
import dev.twofold.runtime.spi.Partitioning;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;

/**
 * A batch as one projection sees it. Filtering, finding keys and decoding depend on no state, so
 * any thread may do them, well ahead of the fold.
 */
final class Chunk {
  private static final int BYTES_WORTH_ANOTHER_THREAD = 8192;

  final Batch batch;
  private final Parcel parcel;
  private final int from;
  private final ProjectionDefinition<?> definition;
  private final Router router;
  private final FutureTask<List<Delivery>> deliveries = new FutureTask<>(this::prepare);

  Chunk(Parcel parcel, ProjectionDefinition<?> definition, Router router) {
    this(parcel, 0, definition, router);
  }

  private Chunk(Parcel parcel, int from, ProjectionDefinition<?> definition, Router router) {
    this.parcel = parcel;
    this.batch = parcel.batch();
    this.from = from;
    this.definition = definition;
    this.router = router;
  }

  /** Returns a copy to be decoded afresh, since handlers may have kept or changed the bodies. */
  Chunk again(int index) {
    return new Chunk(parcel, index, definition, router);
  }

  int weight() {
    return parcel.weight();
  }

  int from() {
    return from;
  }

  Checkpoint before(int index) {
    return index == 0 ? parcel.start() : batch.checkpoints().apply(index - 1);
  }

  void prepareOn(Executor decoders) {
    if (parcel.bytes() >= BYTES_WORTH_ANOTHER_THREAD) {
      decoders.execute(deliveries);
    }
  }

  /**
   * Prepares the chunk on this thread, unless another has started, and returns whether it is ready.
   */
  boolean tryPrepare() {
    deliveries.run();
    return deliveries.isDone();
  }

  List<Delivery> deliveries() throws InterruptedException {
    deliveries.run();
    try {
      return deliveries.get();
    } catch (ExecutionException e) {
      throw new TwofoldException(
          definition.name() + " cannot decode events: " + e.getCause(), e.getCause());
    }
  }

  private List<Delivery> prepare() {
    List<SourceEvent> events = batch.events();
    List<Delivery> prepared = new ArrayList<>(events.size() - from);
    Handler<?> handler = definition.newHandler();
    Partitioning partitioning = definition.partitioning();
    ValueReader reader = new ValueReader();
    for (int i = from; i < events.size(); i++) {
      SourceEvent event = events.get(i);
      Router.Route route = router.route(event);
      if (route != Router.Route.SKIP) {
        Delivery delivery = new Delivery(event, route == Router.Route.DELETE, reader);
        delivery.index = i;
        delivery.sharedBodies = parcel.bodies();
        delivery.origin = batch.origins().applyAsInt(i);
        if (prepare(delivery, handler, partitioning)) {
          prepared.add(delivery);
        }
      }
    }
    return prepared;
  }

  /** Returns false if the event has no partition. */
  private static boolean prepare(Delivery delivery, Handler<?> handler, Partitioning partitioning) {
    if (delivery.unmapped) {
      boolean known = partitioning == Partitioning.BY_STREAM && !delivery.streamId().isEmpty();
      delivery.assignTo(known ? delivery.streamId() : Unmapped.TYPE);
      return true;
    }
    try {
      delivery.assignTo(
          switch (partitioning) {
            case NONE -> "";
            case BY_STREAM -> delivery.streamId();
            case BY_KEY -> handler.partition(delivery);
          });
      if (delivery.key != null && delivery.key.length() > Limits.KEY) {
        delivery.key = null;
        throw new TwofoldException(Limits.exceeded("The partition's key", Limits.KEY));
      }
      if (delivery.key != null && !delivery.deletion) {
        handler.decode(delivery);
      }
    } catch (Exception | StackOverflowError | AssertionError | LinkageError e) {
      // A failure to decode is met again by the handler, at the event's turn.
      delivery.keyFailure = delivery.key == null ? e : null;
      return true;
    }
    return delivery.key != null;
  }
}
