package dev.twofold.runtime.internal.replay;

import dev.twofold.runtime.model.SourceEvent;

/** Stands in for a record that is no event, so that it fails at its turn as an event would. */
public final class Unmapped {
  /** The stand-in's event type. It is also the partition that parks those of no known stream. */
  public static final String TYPE = "$unmapped";

  private Unmapped() {}

  /** Returns a stand-in. The stream is empty if it is not known. */
  public static SourceEvent event(String stream, long number, String cause) {
    return SourceEvent.of(stream, TYPE, number, cause);
  }

  /** Returns whether an event is a stand-in, whose body is then the cause. */
  public static boolean is(SourceEvent event) {
    return event.eventType().equals(TYPE);
  }
}
