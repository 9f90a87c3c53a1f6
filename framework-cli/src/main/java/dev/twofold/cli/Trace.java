package dev.twofold.cli;

import dev.twofold.testing.internal.compare.Difference;
import dev.twofold.testing.internal.compare.Verdict.Place;
import dev.twofold.testing.internal.host.Outcome;
import dev.twofold.testing.internal.host.Step;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows what projections do with their events, one projection after the other. */
interface Trace {
  void begin(String projection) throws IOException;

  /** Shows a handled event. The paths of its changes start with state, shared or result. */
  void handled(Place place, Step.Applied step, List<Difference> changes) throws IOException;

  /** Shows an event that reached no handler. */
  void skipped(Place place, String reason) throws IOException;

  void end(Ending ending) throws IOException;

  /** Follows the last projection. */
  void finish() throws IOException;

  /** How a projection's run ended. */
  record Ending(
      long handled, long skipped, Outcome outcome, List<String> warnings, @Nullable Stop stop) {}

  /**
   * The event that stopped a projection.
   *
   * @param line the projection's own line that threw, such as {@code Cart.java:12}, or empty
   */
  record Stop(Place place, String message, String line) {}
}
