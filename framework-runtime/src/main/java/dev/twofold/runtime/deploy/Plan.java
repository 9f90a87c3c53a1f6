package dev.twofold.runtime.deploy;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What deploying one script would do.
 *
 * @param serverName the name that the script will have
 * @param deployed what the server has now
 * @param drifted whether that was written by something other than Twofold
 * @param obstacle why the plan cannot be applied, and what to do about it
 */
public record Plan(
    String projection,
    Action action,
    String serverName,
    Optional<Version> deployed,
    ServerScript wanted,
    boolean changesLogic,
    boolean drifted,
    List<String> warnings,
    Optional<String> obstacle) {

  /** The kinds of change. */
  public enum Action {
    UNCHANGED,
    CREATE,
    /** Replaces the script, and keeps its state. */
    UPDATE,
    /** Replaces the script, and replays every event. */
    RESET,
    /** Deletes the script, and creates the new one under a name that has no state. */
    RECREATE
  }

  /** Returns a unified diff from the deployed settings and text to the wanted, or empty text. */
  public String diff() {
    List<String> before = deployed.map(version -> lines(version.script())).orElse(List.of());
    return UnifiedDiffUtils.generateUnifiedDiff(
            deployed.map(version -> "deployed/" + version.serverName() + ".js").orElse("/dev/null"),
            "wanted/" + projection + ".js",
            before,
            DiffUtils.diff(before, lines(wanted)),
            3)
        .stream()
        .map(line -> line + "\n")
        .collect(Collectors.joining());
  }

  private static List<String> lines(ServerScript script) {
    String settings = "// engine " + script.engine() + ", emit " + (script.emits() ? "on" : "off");
    return Stream.concat(script.query().lines(), Stream.of(settings)).toList();
  }
}
