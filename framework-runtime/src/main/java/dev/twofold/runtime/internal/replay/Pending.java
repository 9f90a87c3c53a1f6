package dev.twofold.runtime.internal.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.twofold.runtime.internal.store.Changes;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.model.ParkedEvent;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.Offsets;
import dev.twofold.runtime.spi.Effects;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** What an open batch has done beside changing states. */
final class Pending implements Effects {
  private static final int ENTRY_BYTES = 150;

  final Store.Transaction transaction;
  final List<Changes.Outgoing> emitted = new ArrayList<>();
  final List<ParkedEvent> parked = new ArrayList<>();
  final List<Long> unparked = new ArrayList<>();
  final List<String> logs = new ArrayList<>();
  private final Map<String, long[]> handled = new HashMap<>();

  /** How many events it has, the one being handled included. */
  int size;

  /** A bound on what the batch has added to the heap. */
  long bytes;

  boolean removing;

  private @Nullable Delivery current;
  private @Nullable IntFunction<Checkpoint> checkpoints;

  Pending(Store.Transaction transaction) {
    this.transaction = transaction;
  }

  void begin(Delivery delivery, IntFunction<Checkpoint> batchCheckpoints) {
    current = delivery;
    checkpoints = batchCheckpoints;
    removing = false;
    size++;
    bytes += delivery.size;
  }

  Delivery current() {
    return requireNonNull(current);
  }

  /** Read by the watchdog without a lock: it only matters once the value has long stood still. */
  @Nullable SourceEvent handling() {
    Delivery last = current;
    return last == null ? null : last.event;
  }

  Checkpoint afterCurrent() {
    return requireNonNull(checkpoints).apply(current().index);
  }

  /** Returns a position that names the current event in every generation. */
  Position cause() {
    Checkpoint after = afterCurrent();
    int origin = current().origin;
    return origin == Batch.NO_ORIGIN ? after.position() : Offsets.of(after).lastIn(origin);
  }

  void count(String type) {
    handled.computeIfAbsent(type, _ -> new long[1])[0]++;
  }

  Map<String, Long> handledAfter(Map<String, Long> before) {
    Map<String, Long> total = new TreeMap<>(before);
    handled.forEach((type, count) -> total.merge(type, count[0], Long::sum));
    return Collections.unmodifiableMap(total);
  }

  @Override
  public void emit(String stream, String type, byte[] body, byte @Nullable [] metadata) {
    add(stream, type, new String(body, UTF_8), metadata);
  }

  @Override
  public void link(String stream, byte @Nullable [] metadata) {
    add(
        stream,
        EmittedEvent.LINK,
        current().sequenceNumber() + "@" + current().streamId(),
        metadata);
  }

  private void add(String stream, String type, String data, byte @Nullable [] metadata) {
    requireName(stream, "stream");
    requireName(type, "type");
    emitted.add(
        new Changes.Outgoing(
            cause(),
            new EmittedEvent(
                stream, type, data, metadata == null ? null : new String(metadata, UTF_8))));
    bytes += 2 * ENTRY_BYTES + data.length() + (metadata == null ? 0 : metadata.length);
  }

  private static void requireName(@Nullable String name, String what) {
    if (name == null || name.isBlank()) {
      throw new IllegalArgumentException("The " + what + " of an emitted event is blank");
    }
  }

  @Override
  public void log(String text) {
    logs.add(String.valueOf(text));
    bytes += ENTRY_BYTES + String.valueOf(text).length();
  }

  @Override
  public void remove() {
    removing = true;
  }

  @Override
  public Handle sql() {

    return transaction.sql();
  }
}
