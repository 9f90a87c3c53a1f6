package dev.twofold.runtime.deploy;

import java.util.stream.Stream;

/**
 * What a server says of a script.
 *
 * @param status the server's words, such as {@code Running} or {@code Stopping/Running}
 * @param reason why it faulted, or empty
 * @param progress a percentage, which engine V2 does not report
 */
public record ScriptStatus(
    String projection, String serverName, String status, String reason, double progress) {

  /** Returns whether an error has stopped it. */
  public boolean isFaulted() {
    return status.contains("Faulted");
  }

  /** Returns whether it is handling events. */
  public boolean isRunning() {
    return !isFaulted() && status.startsWith("Running");
  }

  /** Returns whether it has come to rest, for whatever cause. */
  public boolean isStopped() {
    return isFaulted() || Stream.of("Stopped", "Aborted", "Completed").anyMatch(status::startsWith);
  }
}
