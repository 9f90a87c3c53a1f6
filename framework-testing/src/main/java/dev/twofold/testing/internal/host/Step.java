package dev.twofold.testing.internal.host;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** What one event did on one host. */
public sealed interface Step {
  /**
   * The event did not reach a handler.
   *
   * @param reason why not, as a clause
   */
  record Skipped(String reason) implements Step {}

  /**
   * The event was handled.
   *
   * @param state the partition's state, missing if it was removed
   * @param shared the shared state, missing if there is none or the host does not report it
   * @param result the published result, missing if there is none or the host does not report it
   */
  record Applied(
      String partition,
      JsonNode state,
      JsonNode shared,
      JsonNode result,
      List<Emitted> emitted,
      List<String> logs)
      implements Step {}

  /** The event stopped the projection. */
  record Failed(String message) implements Step {
    /** Returns whether a script gave up, by design, on a value that its engine cannot hold. */
    public boolean isEngineLimit() {
      return message.contains("cannot hold");
    }
  }
}
