package dev.twofold.runtime.deploy;

import dev.twofold.annotations.Engine;
import org.jspecify.annotations.Nullable;

/**
 * A script with its settings on the server.
 *
 * @param query its text, with line feeds as line ends and one at the end
 * @param fingerprint the digest of the Java logic that it was made from, if that is known
 */
public record ServerScript(
    String query, Engine engine, boolean emits, @Nullable String fingerprint) {
  /** Evens out what editors and transfers change. */
  public ServerScript {
    query = query.replaceFirst("^\uFEFF", "").replace("\r\n", "\n").stripTrailing() + "\n";
  }

  /** Returns whether the server would hold the same text and settings for both. */
  public boolean hasSameContent(ServerScript other) {
    return query.equals(other.query) && engine == other.engine && emits == other.emits;
  }
}
