package dev.twofold.runtime.deploy;

import java.time.Instant;

/**
 * One entry of a projection's history on the server.
 *
 * @param number counted from 1
 * @param serverName the script's name there, which has a suffix after a fresh start on engine V2
 * @param tool what wrote it, or empty if that is not recorded; so too the actor and the operation
 */
public record Version(
    int number,
    String serverName,
    ServerScript script,
    Instant time,
    String tool,
    String actor,
    String operation) {

  /** The tool that Twofold records. */
  public static final String TWOFOLD = "twofold";
}
