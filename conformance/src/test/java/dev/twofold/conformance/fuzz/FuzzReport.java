package dev.twofold.conformance.fuzz;

import static java.util.stream.Collectors.joining;

import dev.twofold.conformance.CompileError;
import dev.twofold.conformance.HandlerPack;
import dev.twofold.testing.internal.compare.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Counts what became of random handlers, and keeps the details of each that went wrong. */
final class FuzzReport {
  enum Kind {
    AGREED("agreed on every event", true),
    ALL_FAILED("agreed until an event that failed on both targets", true),
    ENGINE_LIMIT("agreed until a value that the engine cannot hold", true),
    REFUSED("were refused by the processor", false),
    BROKEN("were invalid Java, or crashed the processor", false),
    DIFFERED("gave different answers", false);

    private final String description;
    private final boolean isSound;

    Kind(String description, boolean isSound) {
      this.description = description;
      this.isSound = isSound;
    }
  }

  private final Map<Kind, Integer> counts = new EnumMap<>(Kind.class);
  private final List<String> problems = new ArrayList<>();
  private final Path directory;

  /** Takes the directory that gets a file for each handler that did not simply agree. */
  FuzzReport(Path directory) throws IOException {
    this.directory = Files.createDirectories(directory);
  }

  void add(HandlerPack.Member handler, HandlerPack.Fate fate) throws IOException {
    Kind kind = kindOf(fate);
    counts.merge(kind, 1, Integer::sum);
    if (kind == Kind.AGREED || kind == Kind.ALL_FAILED) {
      return;
    }
    String details =
        fate instanceof HandlerPack.Ran ran
            ? ran.verdict().describe()
            : ((HandlerPack.NotCompiled) fate)
                .errors().stream().map(CompileError::toString).collect(joining("\n"));
    Path file = directory.resolve(kind + "-" + handler.type() + ".txt");
    Files.writeString(
        file,
        String.join("\n\n", details, handler.code(), String.join("\n", handler.bodies())) + "\n");
    if (!kind.isSound) {
      problems.add(file + ": " + details.lines().findFirst().orElse(""));
    }
  }

  private static Kind kindOf(HandlerPack.Fate fate) {
    if (fate instanceof HandlerPack.NotCompiled notCompiled) {
      return notCompiled.errors().stream().allMatch(CompileError::isRefusal)
          ? Kind.REFUSED
          : Kind.BROKEN;
    }
    Verdict verdict = ((HandlerPack.Ran) fate).verdict();
    if (verdict instanceof Verdict.Agreed) {
      return Kind.AGREED;
    }
    if (verdict instanceof Verdict.AllFailed) {
      return Kind.ALL_FAILED;
    }
    return verdict instanceof Verdict.EngineLimit ? Kind.ENGINE_LIMIT : Kind.DIFFERED;
  }

  int count(Kind kind) {
    return counts.getOrDefault(kind, 0);
  }

  int total() {
    return counts.values().stream().mapToInt(Integer::intValue).sum();
  }

  List<String> problems() {
    return problems;
  }

  @Override
  public String toString() {
    return Stream.of(Kind.values())
        .map(kind -> "%6d %s%n".formatted(count(kind), kind.description))
        .collect(joining());
  }
}
