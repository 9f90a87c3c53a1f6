package dev.twofold.processor.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.processor.internal.script.library.Library;
import dev.twofold.processor.internal.script.library.Row;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Every row of the JDK's value types gives what the JDK gives, on both engines. */
class ValueRowsTest {
  private static final List<String> FAMILIES =
      List.of(
          "java\\.lang\\.(String|CharSequence|StringBuilder|Character)|java\\.util\\.(StringJoiner|Locale|regex\\..*)|java\\.nio\\.charset\\..*",
          "java\\.lang\\.(Boolean|Byte|Short|Integer|Long|Float|Double|Number|Math|StrictMath)",
          "java\\.math\\..*|java\\.util\\.UUID",
          "java\\.time\\.\\w*DateTime",
          "java\\.time\\.(?!\\w*DateTime$).*|java\\.util\\.concurrent\\.TimeUnit");

  /** These take a collection or give a comparator, so the tests of whole handlers cover them. */
  private static final Set<String> NEEDS_TRANSLATOR =
      Set.of("join(CharSequence, Iterable)", "timeLineOrder()");

  @TestFactory
  Stream<DynamicTest> eachRowAgreesWithTheJdk() {
    return FAMILIES.stream()
        .filter(family -> family.contains(System.getProperty("twofold.family", "")))
        .flatMap(family -> {
          Comparison comparison = new Comparison();
          rows(family)
              .filter(row -> !row.isRefusal() && !NEEDS_TRANSLATOR.contains(row.signature()))
              .map(RowCalls::new)
              .forEach(calls -> calls.member().ifPresent(it -> calls.addTo(comparison, it)));
          return Stream.of(Engine.values())
              .map(engine ->
                  DynamicTest.dynamicTest(
                      engine + " " + family, () -> comparison.assertSameOn(engine)));
        });
  }

  @Test
  void eachRowNamesAMemberOfTheJdk() {
    Stream<Row> refusals = Library.get().rows().stream().filter(row -> row.has("impure"));
    assertThat(
            Stream.concat(FAMILIES.stream().flatMap(ValueRowsTest::rows), refusals)
                .filter(row -> new RowCalls(row).member().isEmpty() && !row.name().equals("*"))
                .map(row -> row.owner() + "." + row.signature()))
        .isEmpty();
  }

  private static Stream<Row> rows(String family) {
    return Library.get().rows().stream().filter(row -> row.owner().matches(family));
  }
}
