package dev.twofold.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs tables of small projections on one set of events. Each entry starts with {@code === name ::
 * outcome}, where the outcome is AGREES, FAILS, LIMIT, or the code of an error on the line that is
 * marked {@code // here}.
 */
class WholeProjectionsTest {
  private static final String COMMON =
      """
      record E(String k, String j, int n, double d, BigDecimal price, List<String> tags, Map<String, Integer> m) {}
      record F(String k, int n) {}
      class Item { String id; int n; List<String> notes = new ArrayList<>(); Item() {} Item(String id) { this.id = id; } }
      """;
  private static final String EVENTS =
      TestResources.read(WholeProjectionsTest.class, "events.jsonl");
  private static final List<Program> programs = new ArrayList<>();

  private record Entry(String type, String name, String outcome, String code) {
    String source() {
      return code.contains("class P") || code.contains("record P(")
          ? code.replaceAll("\\bP\\b", type)
          : "@FromAll class " + type + " {" + code + "}";
    }

    boolean isRefused() {
      return outcome.startsWith("TF");
    }
  }

  @AfterAll
  static void closePrograms() {
    programs.forEach(Program::close);
  }

  @TestFactory
  Stream<DynamicTest> hashOrder() {
    return tests("hash-order.txt");
  }

  @TestFactory
  Stream<DynamicTest> objectsInTheState() {
    return tests("objects-in-state.txt");
  }

  @TestFactory
  Stream<DynamicTest> classesAndStatements() {
    return tests("language.txt");
  }

  @TestFactory
  Stream<DynamicTest> projectionApi() {
    return tests("api.txt");
  }

  @TestFactory
  Stream<DynamicTest> patterns() {
    return tests("patterns.txt");
  }

  private static Stream<DynamicTest> tests(String table) {
    List<String> texts =
        Splitter.on("=== ")
            .omitEmptyStrings()
            .splitToList(TestResources.read(WholeProjectionsTest.class, table));
    List<Entry> entries =
        IntStream.range(0, texts.size()).mapToObj(i -> parse(i, texts.get(i))).toList();
    Program all = compile(entries);
    Program accepted =
        compile(entries.stream().filter(entry -> errors(all, entry).isEmpty()).toList());
    return entries.stream()
        .map(entry -> dynamicTest(entry.name(), () -> check(entry, errors(all, entry), accepted)));
  }

  private static Entry parse(int index, String text) {
    List<String> head = Splitter.on(" :: ").splitToList(text.substring(0, text.indexOf('\n')));
    return new Entry("P" + index, head.get(0), head.get(1), text.substring(text.indexOf('\n')));
  }

  private static Program compile(List<Entry> entries) {
    Program program =
        Program.of(Stream.concat(Stream.of(COMMON), entries.stream().map(Entry::source)).toList());
    programs.add(program);
    return program;
  }

  private static List<CompileError> errors(Program program, Entry entry) {
    return program.errors().stream()
        .filter(error -> error.file().equals(entry.type() + ".java"))
        .toList();
  }

  private static void check(Entry entry, List<CompileError> errors, Program accepted) {
    if (entry.isRefused()) {
      assertThat(errors).as(entry.name()).isNotEmpty();
      assertThat(errors)
          .as(entry.name())
          .allMatch(error ->
              error.message().contains(entry.outcome()) && error.code().endsWith("// here"));
      return;
    }
    assertThat(errors).as(entry.name()).isEmpty();
    assertThat(accepted.errors()).isEmpty();
    Run run = accepted.run(entry.type().replace('P', 'p'), EVENTS);
    switch (entry.outcome()) {
      case "FAILS" -> assertThat(run.faults()).isNotEmpty();
      case "LIMIT" -> assertThat(run.engineLimit()).contains(entry.type() + ".java:");
      default -> assertThat(run.output().path("states")).isNotEmpty();
    }
  }
}
