package dev.twofold.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.twofold.testing.internal.compare.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Handlers as a Java developer writes them must compile, and agree on the JVM and the engine.
 *
 * <p>Each line of a table is a method's body, perhaps after {@code members ::}. What it returns is
 * compared as text after each order. A name that ends in an underscore is the line's own.
 */
class EverydayJavaTest {
  private static final Pattern LAST_RETURN = Pattern.compile("(.*)return (.*);$");
  private static final List<String> ORDERS = read("orders.jsonl").lines().toList();

  @TestFactory
  Stream<DynamicTest> everydayHandlersAgree() {
    return Stream.of(
            "values",
            "collections",
            "streams",
            "language",
            "state",
            "idioms",
            "generics",
            "rows",
            "modern")
        .flatMap(table -> tests(table, EverydayJavaTest::assertAgreed));
  }

  @TestFactory
  Stream<DynamicTest> cornersNeverDiffer() {
    return tests("corners", EverydayJavaTest::assertNotDifferent);
  }

  private static Stream<DynamicTest> tests(String table, Consumer<HandlerPack.Fate> check) {
    List<HandlerPack.Member> members = new ArrayList<>();
    read(table + ".txt")
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("//"))
        .forEach(line -> members.add(member("h" + members.size(), line)));
    // GraalJS is slow to start, and adds most where a state stays live between events.
    boolean withGraal = table.equals("state") || InstalledGaffer.find().isEmpty();
    Map<String, HandlerPack.Fate> fates = HandlerPack.run(read("common.txt"), members, withGraal);
    return members.stream()
        .map(member -> dynamicTest(member.code(), () -> check.accept(fates.get(member.type()))));
  }

  private static HandlerPack.Member member(String type, String line) {
    int split = line.indexOf(" :: ");
    String members = split < 0 ? "" : line.substring(0, split);
    String body = line.substring(split < 0 ? 0 : split + " :: ".length());
    String code =
        "%s @When(\"%s\") void %2$s(Order e) { %s }"
            .formatted(
                members, type, LAST_RETURN.matcher(body).replaceFirst("$1answer = \"\" + ($2);"));
    return new HandlerPack.Member(type, code.replaceAll("(?<=[A-Za-z])_\\b", "_" + type), ORDERS);
  }

  /** The last order is empty, so a handler that takes a first element may fail on it everywhere. */
  private static void assertAgreed(HandlerPack.Fate fate) {
    assertThat(fate).isInstanceOf(HandlerPack.Ran.class);
    Verdict verdict = ((HandlerPack.Ran) fate).verdict();
    if (verdict instanceof Verdict.AllFailed failed) {
      assertThat(failed.place().event().sequenceNumber())
          .as(verdict.describe())
          .isEqualTo(ORDERS.size() - 1);
    } else {
      assertThat(verdict).as(verdict.describe()).isInstanceOf(Verdict.Agreed.class);
    }
  }

  private static void assertNotDifferent(HandlerPack.Fate fate) {
    if (fate instanceof HandlerPack.NotCompiled notCompiled) {
      assertThat(notCompiled.errors()).allMatch(CompileError::isRefusal);
    } else {
      Verdict verdict = ((HandlerPack.Ran) fate).verdict();
      assertThat(verdict).as(verdict.describe()).isNotInstanceOf(Verdict.Differed.class);
    }
  }

  private static String read(String name) {
    return TestResources.read(EverydayJavaTest.class, "everyday/" + name);
  }
}
