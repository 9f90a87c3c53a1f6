package dev.twofold.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.twofold.testing.internal.compare.Comparison;
import dev.twofold.testing.internal.compare.Verdict;
import dev.twofold.testing.internal.host.Documents;
import dev.twofold.testing.internal.host.Fixtures;
import dev.twofold.testing.internal.host.Script;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Gives each kind of field awkward JSON. Both targets must store and emit the same, or refuse it.
 */
class JsonRulesTest {
  private static final String NUMBERS =
      "null 5 -0 1.0 1.10 -0.05 0.0000001 19.99 1e3 1E-2 128 3000000000 9007199254740993 1e39 1e400 0e5000 '5' '+5' '007' '.5' '5.' '0x1' '' 'NaN' true []";

  /** Types, and the values that they get. Quotes are single, and blanks part the values. */
  private static final Map<String, String> VALUES = new LinkedHashMap<>();

  static {
    Stream.of("int", "Byte", "long", "double", "Float", "BigDecimal", "BigInteger")
        .forEach(type -> VALUES.put(type, NUMBERS));
    VALUES.put(
        "String",
        "null 1.10 -0 1e3 12345678901234567890 true {} '\\u2028' '\\ud83d\\ude00' '\\ud83d' '\\\\ud83d' 'a\\nb' 0.5");
    VALUES.put("char", "null 'x' 7 '' 'xy'");
    VALUES.put("boolean", "null true 'false' 'TRUE' 0");
    VALUES.put("Color", "null 'RED' 'blue' 'navy' 'BLUE' 0 'constructor'");
    VALUES.put("UUID", "'1-2-3-4-5' '123E4567-E89B-12D3-A456-426614174000' 'x'");
    VALUES.put(
        "Instant",
        "'2024-02-29T23:59:60Z' '2024-01-01T24:00:00.0Z' '2024-01-01t00:00:00.1200000+01:00' '2023-02-29T00:00:00Z' '2024-01-01T00:00Z' 5");
    VALUES.put("Year", "2024 '2024' 5 '-5' 2024.0 1e10");
    VALUES.put("Optional<Integer>", "null '5' 1.5");
    VALUES.put("int[]", "null [] [1,null,'2'] [[1]] {}");
    VALUES.put("Set<Integer>", "[10,9,10,null] 1");
    VALUES.put("Set<Pair>", "[{'b':2},{'a':'x','b':1},{'B':2},null]");
    VALUES.put("Set<BigDecimal>", "[10,9.0,9]");
    VALUES.put("TreeSet<Color>", "['blue','RED'] [null]");
    VALUES.put("Deque<String>", "['a',1] [null]");
    VALUES.put(
        "Map<String,Long>",
        "{'b':1,'10':2,'9':null,'__proto__':4} {'a':'x','a':1} [] {'a\\u0001':1}");
    VALUES.put("TreeMap<Integer,Color>", "{'10':'RED','9':'navy','9.0':null} {'x':'RED'}");
    VALUES.put("Map<Double,Character>", "{'1':'a','1e21':'b'}");
    VALUES.put("Pair", "{} {'A':'x','c':3} {'A':{},'a':null,'b':'x','b':1} {'c':1,'b':null} [] 5");
    VALUES.put("Bean", "{} {'quantity':null,'open':true,'label':'X'} {'Label':null}");
    VALUES.put("Payment", "{'kind':'cash'} {'digits':'4','kind':'Card'} {'kind':'x'} {} null");
    VALUES.put("Json", "null {'b':[1,null],'a':'x'} 1.5");
  }

  private static final String TYPES =
      """
      enum Color { RED, @JsonProperty("blue") @JsonAlias("navy") BLUE }
      record Pair(String a, @JsonAlias("c") int b) {}
      static class Bean {
        private int quantity = 1; private boolean isOpen; private String name = "none";
        @JsonProperty("label") public void setName(String name) { this.name = name.toLowerCase(Locale.ROOT); }
      }
      @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind") sealed interface Payment {}
      record Card(int digits) implements Payment {}
      @JsonTypeName("cash") record Cash() implements Payment {}
      """;

  private static Program program;

  private static String projection(int number, String type) {
    return """
    @FromAll @Projection(name = "p%1$d") static class P%1$d {
      record In(%2$s v) {}
      %2$s kept;
      @When void on(In e, Context c) { kept = e.v(); c.emit("out", e); }
      @When("Again") void again(Context c) { c.emit("out", new In(kept)); }
    }
    """
        .formatted(number, type);
  }

  @AfterAll
  static void close() {
    program.close();
  }

  @TestFactory
  Stream<DynamicTest> bothTargetsReadAlike() {
    List<String> types = List.copyOf(VALUES.keySet());
    String projections =
        IntStream.range(0, types.size())
            .mapToObj(i -> projection(i, types.get(i)))
            .collect(Collectors.joining());
    program = Harness.compile("class Rules {\n" + TYPES + projections + "}");
    return types.stream()
        .flatMap(type ->
            Pattern.compile(" ")
                .splitAsStream(VALUES.get(type))
                .map(value ->
                    dynamicTest(
                        type + " " + value, () -> compare("p" + types.indexOf(type), value))));
  }

  private static void compare(String name, String value) {
    ArrayNode events = Documents.MAPPER.createArrayNode();
    String body = "{\"v\":" + value.replace('\'', '"') + "}";
    events.addObject().put("streamId", "s").put("eventType", "In").put("data", body);
    events.addObject().put("streamId", "s").put("eventType", "Again").put("data", "{}");
    var projection = program.projection(name);
    try (Comparison comparison =
        new Comparison().addJvm(projection).addGraal(Script.of(projection))) {
      Verdict verdict = comparison.run(Fixtures.parse(events.toString()));

      assertThat(verdict).as("%s", verdict.describe()).isNotInstanceOf(Verdict.Differed.class);
    }
  }
}
