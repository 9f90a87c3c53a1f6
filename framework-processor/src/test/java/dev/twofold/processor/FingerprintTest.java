package dev.twofold.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FingerprintTest {
  private static final String PROJECTION =
      """
      @FromAll @Projection(targets = Target.JVM) class P {
        record Sold(int cents) { Sold { cents = Math.abs(cents); } }
        long total;
        Rule rule() { return new Half(); }
        @When void on(Sold e) { var fee = Fees.of(e.cents()); total += rule().apply(fee) + lib.Tax.RATE * lib.Tax.on(1); }
        long total() { return total; }
      }
      """;
  private static final String FEES =
      """
      class Fees {
        static final int FLAT = 30;
        static int of(int cents) { return java.util.stream.IntStream.of(cents).map(c -> c / 100).sum() + FLAT; }
        static int unused() { return 11; }
      }
      """;
  private static final String RULE = "interface Rule { int apply(int n); }";
  private static final String HALF =
      "class Half implements Rule { public int apply(int n) { return n >> 1; } }";
  private static final String TAX =
      "package lib; public class Tax { public static final int RATE = 19; public static int on(int n) { return Deep.of(n); } }";
  private static final String DEEP =
      "package lib; class Deep { static int of(int n) { return n * 77; } }";

  @TempDir static Path folder;
  private static String original;

  @BeforeAll
  static void compileOriginal() throws IOException {
    original = fingerprint(source -> source);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "total += | total -=",
        "Math.abs | Math.negateExact",
        "Sold(int cents) | Sold(@JsonAlias(\"c\") int cents)",
        "@FromAll | @FromStream(\"s\")",
        "FLAT = 30 | FLAT = 31",
        "c / 100 | c / 10",
        "n >> 1 | n >>> 1",
        "RATE = 19 | RATE = 7",
        "n * 77 | n * 78"
      })
  void changesWithReachableLogic(String before, String after) throws IOException {
    assertThat(fingerprint(source -> source.replace(before, after))).isNotEqualTo(original);
  }

  @Test
  void ignoresCommentsLayoutAndUnreachedCode() throws IOException {
    UnaryOperator<String> edit =
        source ->
            source
                .replace("{ return", "{\n\n  // Why.\n  return")
                .replace("public int apply", "@Override public int apply")
                .replace("+ FLAT", "+ (FLAT)")
                .replace("return 11", "return 12")
                .replace("long total()", "/** Docs. */ public long getTotal()");

    assertThat(fingerprint(edit)).isEqualTo(original);
  }

  private static String fingerprint(UnaryOperator<String> edit) throws IOException {
    Build library = new Build(folder).compile(edit.apply(TAX), edit.apply(DEEP));
    Build build = new Build(folder);
    build.classPath.add(library.classes.toString());
    String[] sources = Stream.of(PROJECTION, FEES, RULE, HALF).map(edit).toArray(String[]::new);
    return build.compile(sources).definition().fingerprint();
  }
}
