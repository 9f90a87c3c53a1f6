package dev.twofold.runtime.internal.replay;

import dev.twofold.runtime.codec.Shareable;
import dev.twofold.runtime.internal.json.ValueReader;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.Batch;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The bodies of one batch, which the first projection to need one decodes for all the others. */
final class SharedBodies {
  private static final Object FAULTY = new Object();

  private final List<SourceEvent> events;
  private final Set<String> types;
  private final AtomicReferenceArray<@Nullable Object> bodies;

  /** The types are those that several projections handle. */
  SharedBodies(Batch batch, Set<String> types) {
    this.events = batch.events();
    this.types = types;
    bodies = new AtomicReferenceArray<>(events.size());
  }

  /** Returns the body of the event at an index, or null if a projection must decode its own. */
  @SuppressWarnings("unchecked") // The class is tested.
  <T> @Nullable T find(int index, Shareable<T> decoder, ValueReader reader) {
    Object body = bodies.getAcquire(index);
    if (body == null && types.contains(events.get(index).eventType())) {
      body = readWhole(events.get(index), decoder, reader);
      bodies.setRelease(index, body);
    }
    return decoder.type().isInstance(body) ? (T) body : null;
  }

  private static Object readWhole(SourceEvent event, Shareable<?> decoder, ValueReader reader) {
    try {
      return reader.read(event.body(), decoder::readWhole);
    } catch (Exception | StackOverflowError | AssertionError | LinkageError _) {
      // The fault may lie in a field that only some of the projections read.
      return FAULTY;
    }
  }
}
