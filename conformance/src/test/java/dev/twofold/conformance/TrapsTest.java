package dev.twofold.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.base.Splitter;
import dev.twofold.testing.internal.compare.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs tables of small traps, each of which must come out as Java says on every host. */
class TrapsTest {
  private static final String COMMON =
      """
      enum Size { SMALL, MEDIUM, LARGE }
      record Pair(int a, double b) {}
      static class Note { String s; String t; void add(int n) { s += n; } }
      record In(int i, long l, double d, boolean b, String s, Integer boxed, BigDecimal m, Instant at, Size size) {}
      static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
      static int streamed(int n) { return n == 0 ? 0 : 1 + IntStream.of(n - 1).map(Pack::streamed).sum(); }
      static int endless(int n) { return endless(n + 1) + 1; }
      static int failing(int n) { return n == 0 ? 1 / n : failing(n - 1); }
      private String answer;
      private long stored;
      """;
  private static final Pattern RETURN = Pattern.compile("return (.*);$");

  private record Trap(String name, HandlerPack.Member member, List<String> outcomes) {}

  @TestFactory
  Stream<DynamicTest> javaAgainstNaiveJavaScript() {
    return tests("java-against-javascript.txt");
  }

  @TestFactory
  Stream<DynamicTest> bugsOfTheEngine() {
    return tests("engine-bugs.txt");
  }

  private static Stream<DynamicTest> tests(String table) {
    List<Trap> traps = new ArrayList<>();
    TestResources.read(TrapsTest.class, table)
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("//"))
        .forEach(line -> traps.add(parse("t" + traps.size(), line)));
    Map<String, HandlerPack.Fate> fates =
        HandlerPack.run(COMMON, traps.stream().map(Trap::member).toList(), true);
    return traps.stream()
        .map(trap ->
            dynamicTest(
                trap.name(),
                () -> {
                  HandlerPack.Fate fate = fates.get(trap.member().type());
                  assertThat(outcome(fate)).as("%s: %s", trap.name(), fate).isIn(trap.outcomes());
                }));
  }

  private static Trap parse(String type, String line) {
    List<String> columns = Splitter.on(" :: ").splitToList(line.replace("<U+2028>", "\u2028"));
    String body = RETURN.matcher(columns.get(1)).replaceFirst("answer = \"\" + ($1);");
    String code = "@When(\"%s\") void %1$s(In e) { %s }".formatted(type, body);
    List<String> events = List.of(columns.size() > 3 ? columns.get(3) : "{}");
    return new Trap(
        columns.get(0),
        new HandlerPack.Member(type, code, events),
        Splitter.on(" or ").splitToList(columns.get(2)));
  }

  private static String outcome(HandlerPack.Fate fate) {
    if (fate instanceof HandlerPack.NotCompiled notCompiled) {
      return notCompiled.errors().stream().allMatch(CompileError::isRefusal) ? "REFUSED" : "BROKEN";
    }
    HandlerPack.Ran ran = (HandlerPack.Ran) fate;
    if (ran.verdict() instanceof Verdict.Agreed) {
      return ran.state().path("answer").asText();
    }
    if (ran.verdict() instanceof Verdict.AllFailed) {
      return "FAILS";
    }
    return ran.verdict() instanceof Verdict.EngineLimit ? "LIMIT" : "DIFFERS";
  }
}
