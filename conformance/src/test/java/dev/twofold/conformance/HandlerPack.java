package dev.twofold.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.google.common.base.Throwables;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.compare.Verdict;
import dev.twofold.testing.internal.host.Documents;
import dev.twofold.testing.internal.host.Fixtures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Puts many independent handlers into one projection, so that they share a compilation and an
 * engine process. Each has a stream of its own, and neither a refusal nor a fault in one hides the
 * others.
 */
public final class HandlerPack {
  private static final String HEAD = "@FromCategory(\"pack\") @ForEachStream public class Pack {\n";

  /**
   * One handler.
   *
   * @param type the event type that it handles, unique in the pack
   * @param code its method and any members that only it uses
   * @param bodies the raw bodies of its events
   */
  public record Member(String type, String code, List<String> bodies) {
    String stream() {
      return "pack-" + type;
    }
  }

  /** What became of one handler. */
  public sealed interface Fate {}

  /** The compilation reported errors in it, or crashed on it. */
  public record NotCompiled(List<CompileError> errors) implements Fate {}

  /** It ran, up to its first event that failed or differed, and left this state. */
  public record Ran(Verdict verdict, JsonNode state) implements Fate {}

  private final String common;
  private final boolean withGraal;
  private final Map<String, Fate> fates = new HashMap<>();

  private HandlerPack(String common, boolean withGraal) {
    this.common = common;
    this.withGraal = withGraal;
  }

  /**
   * Compiles and runs handlers, and returns each one's fate by its type.
   *
   * @param common the fields, methods and types that they share
   */
  public static Map<String, Fate> run(String common, List<Member> members, boolean withGraal) {
    HandlerPack pack = new HandlerPack(common, withGraal);
    pack.compileAndRun(members);
    return pack.fates;
  }

  private void compileAndRun(List<Member> members) {
    if (members.isEmpty()) {
      return;
    }
    StringBuilder source = new StringBuilder(HEAD + common + "\n");
    TreeMap<Long, Member> byFirstLine = new TreeMap<>();
    for (Member member : members) {
      byFirstLine.put(source.toString().lines().count() + 1, member);
      source.append(member.code()).append('\n');
    }
    List<CompileError> errors;
    try (Program program = Program.of(List.of(source + "}"))) {
      errors = program.errors();
      if (errors.isEmpty()) {
        run(program.projection(), members);
        return;
      }
    } catch (RuntimeException crash) {
      errors =
          List.of(new CompileError("", -1, "", Throwables.getStackTraceAsString(crash), false));
    }
    retryWithoutCulprits(members, errors, byFirstLine);
  }

  private void retryWithoutCulprits(
      List<Member> members, List<CompileError> errors, NavigableMap<Long, Member> byFirstLine) {
    Map<Member, List<CompileError>> blamed =
        errors.stream()
            .filter(
                error -> error.file().equals("Pack.java") && error.line() >= byFirstLine.firstKey())
            .collect(
                Collectors.groupingBy(error -> byFirstLine.floorEntry(error.line()).getValue()));
    if (!blamed.isEmpty()) {
      blamed.forEach((member, own) -> fates.put(member.type(), new NotCompiled(own)));
      compileAndRun(members.stream().filter(member -> !blamed.containsKey(member)).toList());
    } else if (members.size() == 1) {
      fates.put(members.get(0).type(), new NotCompiled(errors));
    } else {
      compileAndRun(members.subList(0, members.size() / 2));
      compileAndRun(members.subList(members.size() / 2, members.size()));
    }
  }

  private void run(ProjectionDefinition<?> projection, List<Member> members) {
    List<Member> waiting = members;
    while (!waiting.isEmpty()) {
      Run run = Run.compare(projection, events(waiting), withGraal);
      String stoppedIn =
          run.verdict().stoppedAt().map(place -> place.event().streamId()).orElse(null);
      int done = 0;
      for (Member member : waiting) {
        boolean stopped = member.stream().equals(stoppedIn);
        int events = member.bodies().size();
        Verdict verdict =
            stopped || stoppedIn == null ? run.verdict() : new Verdict.Agreed(events, events);
        fates.put(member.type(), new Ran(verdict, run.built().states().path(member.stream())));
        done++;
        if (stopped) {
          break;
        }
      }
      waiting = waiting.subList(done, waiting.size());
    }
  }

  private static List<SourceEvent> events(List<Member> members) {
    ArrayNode events = Documents.MAPPER.createArrayNode();
    for (Member member : members) {
      member
          .bodies()
          .forEach(body ->
              events
                  .addObject()
                  .put("streamId", member.stream())
                  .put("eventType", member.type())
                  .put("data", body));
    }
    return Fixtures.parse(events.toString());
  }
}
