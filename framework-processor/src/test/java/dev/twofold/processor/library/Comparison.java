package dev.twofold.processor.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Resources;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.twofold.processor.internal.script.library.Helpers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Calls whose outcome the JDK has given, to be repeated in JavaScript and compared there. */
final class Comparison {
  /** Raise it with {@code -Dtwofold.samples=2000}, and vary it with {@code -Dtwofold.seed=2}. */
  static final int SAMPLES = Integer.getInteger("twofold.samples", 30);

  static final long SEED = Long.getLong("twofold.seed", 1);

  interface JavaCall {
    Object call() throws Throwable;
  }

  private record Check(String name, String function) {}

  private static final Pattern HOISTED = Pattern.compile("\\bhoisted(\\d+)");
  private static final List<String> CONSTANTS = new ArrayList<>();

  private final Map<Check, List<String>> callsByCheck = new LinkedHashMap<>();
  private final Set<String> names = new TreeSet<>();

  /** Returns a name for a constant that is made once in each script that mentions it. */
  static String hoist(String code) {
    if (!CONSTANTS.contains(code)) {
      CONSTANTS.add(code);
    }
    return "hoisted" + CONSTANTS.indexOf(code);
  }

  /** Returns whether the JDK gave a value. */
  @CanIgnoreReturnValue
  boolean add(String name, String code, Sample receiver, List<Sample> arguments, JavaCall java) {
    String parameters =
        IntStream.range(0, arguments.size()).mapToObj(i -> ", a" + i).collect(joining());
    String values =
        Stream.concat(Stream.of(receiver), arguments.stream())
            .map(Sample::script)
            .collect(joining(", "));
    names.add(name);
    String outcome = outcome(java);
    callsByCheck
        .computeIfAbsent(
            new Check(name, "(self" + parameters + ") => " + code), key -> new ArrayList<>())
        .add("[[" + values + "], " + outcome + "]");
    return !outcome.startsWith("null, ");
  }

  void refused(String name) {
    names.add(name);
  }

  private static String outcome(JavaCall java) {
    try {
      return Sample.literal(java.call());
    } catch (RuntimeException e) {
      return "null, "
          + Sample.literal(e.getClass().getName())
          + ", "
          + Sample.literal(e.getMessage());
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }

  /**
   * Each call must give the JDK's value, throw its exception, or stop at a limit. Each name must
   * give a value at least once, so that a row cannot pass by always stopping.
   */
  void assertSameOn(Engine engine) throws IOException, InterruptedException {
    JsonNode tally = engine.run(script(), callsByCheck.size());
    List<String> differences = new ArrayList<>();
    tally.get("differences").forEach(difference -> differences.add(difference.asText()));
    assertThat(differences).withFailMessage(() -> String.join("\n", differences)).isEmpty();
    assertThat(names)
        .filteredOn(name -> !tally.get("values").has(name))
        .as("never gave a value")
        .isEmpty();
    assertThat(tally.get("limits").asInt())
        .as("calls that stopped at a limit")
        .isLessThan(tally.get("calls").asInt() / 8);
  }

  private String script() throws IOException {
    String checks =
        callsByCheck.entrySet().stream()
            .map(it ->
                "["
                    + Sample.literal(it.getKey().name())
                    + ", "
                    + it.getKey().function()
                    + ", () => [\n"
                    + String.join(",\n", it.getValue())
                    + "]]")
            .collect(joining(",\n", "const checks = [\n", "];\n"));
    String constants =
        HOISTED
            .matcher(checks)
            .results()
            .map(MatchResult::group)
            .distinct()
            .map(name ->
                "const "
                    + name
                    + " = "
                    + CONSTANTS.get(Integer.parseInt(name.replace("hoisted", "")))
                    + ";\n")
            .collect(joining());
    String code = constants + checks;
    return Helpers.get().link(code, Set.of())
        + code
        + Resources.toString(Resources.getResource(Comparison.class, "compare.js"), UTF_8);
  }
}
