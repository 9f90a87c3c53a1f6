package dev.twofold.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.annotations.When;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** In each source, a line that must get an error ends with its code and a part of its message. */
class SignatureErrorsTest {
  private static final Pattern EXPECTED = Pattern.compile("// (TF\\d+) ?([^/]*)");

  private static final List<String> SOURCES =
      List.of(
          """
          @FromAll static class Compact { @WhenAny void on() {} } // TF105 in a compact source file
          void main() {}
          """,
          """
          class Types {
            @ForEachStream static class A { @WhenAny void on() {} } // TF100 A has projection annotations
            @FromAll @FromStream("s") static class B { @WhenAny void on() {} } // TF101
            @FromStream({}) static class C { @WhenAny void on() {} } // TF102 @FromStream
            @FromCategory("a-b") static class D { @WhenAny void on() {} } // TF103 Read "a"
            @FromStream({"$all", "$ce-x", "$et-T"}) static class E { @WhenAny void on() {} } // TF104 "$all"
            @FromAll interface F {} // TF105 an interface
            @FromAll class G {} // TF105 an inner class
            @FromAll static class H<T> {} // TF105 generic
            @FromAll @Projection(name = "a b") static class I { @WhenAny void on() {} } // TF106 "a b"
            @FromAll static class J { @WhenAny void on() {} }
            @FromAll @Projection(name = "J") static class K { @WhenAny void on() {} } // TF107 Types.J
            @FromAll @Projection(targets = {}) static class L { @WhenAny void on() {} } // TF108
            @FromAll @Projection(server = "23.10") static class M { @WhenAny void on() {} } // TF109
            @FromAll record N(int n) { @WhenAny void on() {} } // TF110 N has no initial state
            @FromAll static class O {} // TF111
            @FromAll @ForEachStream static class P { @PartitionBy static String key() { return ""; } @WhenAny void on() {} } // TF112
            abstract static class Parent { @WhenAny void on() {} }
          }
          """,
          """
          @FromAll class Methods {
            record A() {} record B() {} static class S {} static class T {} interface Open {}
            @When void first(A a) {}
            @When({"B", "A"}) void second() {} // TF120 "A" is already handled by first(A)
            @WhenAny void any() {}
            @WhenAny void more() {} // TF121 @WhenAny is already on any()
            @When void nameless(Json body) {} // TF122 nameless(Json)
            @When("$>") void link() {} // TF123
            @When("C") java.util.concurrent.CompletableFuture<Void> later() { return null; } // TF124 later()
            @When("D") int count() { return 0; } // TF125 returns int
            @When("E") void two(A a, B b) {} // TF126 more than one body
            @When("F") void text(String body) {} // TF127 has type String
            @WhenDeleted void deleted(A a) {} // TF128 Remove parameter a // TF133
            @TransformBy void transform() {} // TF129 @TransformBy
            @FilterBy int filter() { return 0; } // TF129 @FilterBy
            @When("G") void shared(@Shared S s) {}
            @When("H") void other(@Shared T t) {} // TF134 S elsewhere, but T here
            @When void open(Open body) {} // TF135 Open is abstract
            @When("I") void sql(org.jdbi.v3.core.Handle sql) {} // TF136
            @When("J") @WhenCreated void both() {} // TF137 @When and @WhenCreated
          }
          """,
          """
          class Keys {
            record A() {} record B() {} record C() {}
            @FromAll static class Fraction {
              @PartitionBy static double key() { return 0; } // TF130 double
              @WhenAny void on() {}
            }
            @FromAll static class Missing {
              @PartitionBy static String key(A a) { return ""; }
              @When void on(A a) {}
              @When void on(B b) {} // TF131 on(B)
            }
            @FromAll static class Ambiguous {
              @PartitionBy static String one() { return ""; }
              @PartitionBy static String two(Json body) { return ""; } // TF132 one() and two(Json)
              @When void on(A a) {}
            }
            @FromAll static class Unused {
              @PartitionBy static String key(A a) { return ""; }
              @PartitionBy static String key(B b) { return ""; } // TF138 key(B)
              @When void on(A a) {}
            }
            @FromAll static class Circle {
              @Upcast static B up(A a) { return new B(); } // TF139 up(A) returns B
              @Upcast static A up(B b) { return new A(); } // TF139 up(B) returns A
              @When void on(C c) {}
            }
          }
          """,
          """
          class Engines {
            static class S {}
            @FromCategory("c") @ForEachStream @OutputState @Projection(engine = Engine.V2, server = "25.0")
            static class Two { // TF151 Server 25.0 // TF150 @OutputState
              @WhenAny void on(@Shared S s) {} // TF150 resets shared state
              @WhenDeleted void deleted() {} // TF152 // TF150 misses soft deletes
              @TransformBy int transform() { return 0; } // TF150 transforms
              @FilterBy boolean filter() { return true; } // TF150 filters
            }
            @FromCategory("c") @OutputState(stream = "c-out") static class Loop { @WhenAny void on() {} } // TF153
            @FromAll @ForEachStream @OutputState @Projection(engine = Engine.V2, targets = Target.JVM)
            static class Free { @WhenAny void on(@Shared S s) {} @WhenDeleted void deleted() {} }
          }
          """,
          """
          @FromAll class Shapes {
            interface Open {}
            static class Odd { Odd(Thread thread) {} } // TF164 Odd cannot be built
            record Event(Odd odd,
                Open open, // TF165 Open is abstract
                @JsonFormat(pattern = "yyyy") LocalDate day) {} // TF161 @JsonFormat on Event.day
            enum Coded { A; @JsonValue int code() { return 1; } } // TF161 @JsonValue on Coded.code
            Object any; // TF160 Shapes.any has type java.lang.Object
            List<Date> dates; // TF160 java.util.Date
            Coded coded;
            int a;
            @JsonProperty("a") int b; // TF162 Shapes.a and Shapes.b
            @JsonProperty("$twofold") int c; // TF163
            Map<List<String>, String> lists; // TF166
            @JsonInclude(JsonInclude.Include.NON_NULL) String omitted; // TF161 @JsonInclude
            @When void on(Event event) {}
          }
          """,
          """
          @FromAll @Projection(targets = Target.JVM) class Uses {
            record Wrapped(@JsonValue String text) {} // TF161 @JsonValue on Wrapped.text
            record Loose(Object any) {} // TF160 Loose.any
            @WhenAny void on(Json body, Context context) {
              context.emit("s", new Wrapped(""));
              context.emit("s", "T", Map.of("a", 1, "b", ""), null);
              context.emit("s", "T", List.of(new Loose(1), 2));
              context.linkTo("s", new Date()); // TF160 java.util.Date
              body.as(Loose.class);
            }
          }
          """,
          """
          class Tables {
            record Pair(String a, String b) {} record A() {} record B() {}
            @FromAll static class Plain { @Index int n; @WhenAny void on() {} } // TF170
            @FromAll @Table("t") @Index("nope") static class One { // TF176 [nope]
              @Column("a b") int spaced; // TF171 "a b"
              int firstName;
              int first_name; // TF172 "first_name"
              @WhenAny void on() {}
            }
            @FromAll @Table(value = "T", key = "id") static class Two { int n; @WhenAny void on() {} } // TF173 Tables.One // TF174
            @FromAll @Table("u") static class Mixed { // TF175
              int n;
              @PartitionBy static Pair key(A a) { return null; }
              @PartitionBy static String key(B b) { return null; }
              @When void on(A a) {}
              @When void on(B b) {}
            }
            @FromAll @Table("v") static class Empty { @WhenAny void on() {} } // TF177
          }
          """);

  static List<String> sources() {
    return SOURCES;
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("sources")
  void reportsEveryErrorAtItsLineInOneCompile(String source, @TempDir Path folder)
      throws IOException {
    Build build = new Build(folder);
    build.options.add("-Xmaxerrs");
    build.options.add("1000");
    List<String> unexpected = new ArrayList<>(build.diagnose(source));
    List<String> missing = new ArrayList<>();
    List<String> lines = source.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      for (var expected : EXPECTED.matcher(lines.get(i)).results().toList()) {
        String start = (i + 1) + ": [" + expected.group(1) + "]";
        unexpected.stream()
            .filter(found -> found.startsWith(start) && found.contains(expected.group(2).trim()))
            .findFirst()
            .ifPresentOrElse(unexpected::remove, () -> missing.add(start + expected.group(2)));
      }
    }

    assertThat(Map.of("missing", missing, "unexpected", unexpected))
        .isEqualTo(Map.of("missing", List.of(), "unexpected", List.of()));
  }

  @Test
  void aMissingRuntimeIsNamed(@TempDir Path folder) throws IOException {
    Build build = new Build(folder);
    build.classPath.set(
        0,
        Build.locationOf(When.class)
            + File.pathSeparator
            + Build.locationOf(com.fasterxml.jackson.annotation.JsonProperty.class));

    assertThat(build.diagnose("@FromAll class P { @WhenAny void on() {} }"))
        .singleElement()
        .asString()
        .startsWith("1: [TF191]");
  }

  @Test
  void anUnknownTypeGetsOnlyTheCompilersError(@TempDir Path folder) throws IOException {
    assertThat(
            new Build(folder)
                .diagnose("@FromAll class P { List<Gone> all; @When(NONE) void on(Gone e) {} }"))
        .isNotEmpty()
        .allMatch(message -> message.contains("cannot find symbol"));
  }
}
