package dev.twofold.runtime.spi;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Calls a projection's own methods, and converts its states to and from JSON.
 *
 * <p>The runtime applies the source filter and the type filter. An event that passes goes through
 * {@link #partition} and {@link #decode}, perhaps well ahead on another thread's handler. Then, in
 * log order, come {@link #initial} and {@link #created} for a new partition, and {@link #apply}.
 *
 * <p>Whatever a method throws is the event's fault, and its message is shown to the user. States
 * may be left half changed: the runtime discards them.
 *
 * <p>Each {@code read} method starts on a value's first token and ends on its last. Each {@code
 * shared} parameter is null unless {@link ProjectionDefinition#hasShared()}.
 *
 * @param <S> the state
 */
public interface Handler<S> {
  /** Returns the key's text, or null to skip the event. Only for {@link Partitioning#BY_KEY}. */
  default @Nullable String partition(Event event) throws Exception {
    return "";
  }

  /**
   * Asks the event for the body and metadata that {@link #apply} will ask for, so that decoding can
   * run in parallel. A failure here is ignored, since {@code apply} meets it again.
   */
  void decode(Event event) throws Exception;

  /** Returns a new partition's state. */
  S initial() throws Exception;

  /** Runs before a partition's first event, and returns the next state. */
  default S created(S state, @Nullable Object shared, Event event, Effects effects)
      throws Exception {
    return state;
  }

  /** Handles an event, and returns the next state, which is never null. */
  S apply(S state, @Nullable Object shared, Event event, Effects effects) throws Exception;

  /** Handles the deletion of the partition's stream, and returns the next state. */
  default S deleted(S state, @Nullable Object shared, Event event, Effects effects)
      throws Exception {
    return state;
  }

  /**
   * Returns whether the runtime must write and read back both states after each event. Otherwise it
   * writes them once for each batch, and if that fails, replays the batch to find the event.
   */
  default boolean reloadsEachEvent() {
    return false;
  }

  /** Writes a state as it is stored, with any {@code $twofold} keys. */
  void writeState(S state, JsonGenerator json) throws IOException;

  /** Reads what {@link #writeState} wrote. */
  S readState(JsonParser json) throws IOException;

  /** Writes a state's published result: JSON's null if a filter rejects it. */
  default void writeResult(S state, JsonGenerator json) throws Exception {
    writeState(state, json);
  }

  /**
   * Returns whether a state's result is known to be that state, which the runtime then writes once
   * for each batch. Otherwise it calls {@link #writeResult} after every event.
   */
  default boolean isOwnResult(S state) throws Exception {
    return false;
  }

  /** Returns a new shared state. Only for {@link ProjectionDefinition#hasShared()}. */
  default Object initialShared() throws Exception {
    throw new UnsupportedOperationException("There is no shared state");
  }

  /** Writes the shared state as it is stored. */
  default void writeShared(Object shared, JsonGenerator json) throws IOException {
    throw new UnsupportedOperationException("There is no shared state");
  }

  /** Reads what {@link #writeShared} wrote. */
  default Object readShared(JsonParser json) throws IOException {
    throw new UnsupportedOperationException("There is no shared state");
  }

  /**
   * Returns false if writing the states, or filling the table, might fail, such as for a NaN. The
   * runtime asks after every event and then tries at once, so that a fault does not depend on where
   * a batch ends.
   */
  default boolean isOrdinary(S state, @Nullable Object shared) {
    return true;
  }

  /** Returns the text that {@link #partition} gives for a key of the projection's own key type. */
  default String keyText(Object key) throws Exception {
    return key.toString();
  }

  /** Clears the tables that handlers write. Only for {@link ProjectionDefinition#hasReset()}. */
  default void reset(Handle sql) throws Exception {}
}
