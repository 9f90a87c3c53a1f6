package dev.twofold.processor.library;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.processor.internal.constants.ConstantTranslators;
import dev.twofold.processor.internal.constants.Refused;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RegexTest {
  private static final List<String> EVERYDAY =
      List.of(
          "^[\\w.+-]+@[\\w-]+(\\.[\\w-]+)*$",
          "(?<year>\\d{4})-(?<month>\\d\\d)",
          "[^a-z0-9]+",
          "^-+|-+$",
          "\\s+",
          "(?i)b[a-c]",
          "\\bab\\b",
          "(?<=a)(?=b)",
          "(?<!^)(?=[A-Z])",
          "(\\d*)?-",
          "(a|b)\\1",
          "\\Qa.\\E+",
          "(?m)^a.*$",
          "(?s)a.*?b",
          "\\R+",
          "[\\p{L}&&[^a]]+",
          "\\p{Punct}",
          "[]a]",
          "[a\\]]",
          "(?x) a + # comment\n b",
          "a++b",
          "(?>a|ab)c",
          "(?iu)\u00e9",
          "(?U)\\w+",
          "\\x{1F600}",
          "/|\\\\",
          "(?d)a$",
          "\\h\\v",
          "\\0141\\u0062\\x63\\cJ",
          "^(.+?)(?:-(\\d+))?$",
          "((a)|b)c");
  private static final List<String> ATOMS =
      List.of(
          "a",
          "a",
          "b",
          "b",
          "A",
          "-",
          "1",
          ".",
          "\\d",
          "\\w",
          "\\W",
          "\\s",
          "\\S",
          "[ab]",
          "[^a]",
          "\\n",
          "\\R",
          "\u00e9",
          "\ud83d\ude00");
  private static final List<String> ANCHORS =
      List.of(
          "^",
          "$",
          "\\b",
          "\\B",
          "\\A",
          "\\z",
          "\\Z",
          "\\1",
          "(?i)",
          "(?m)",
          "(?s)",
          "(?<=a)",
          "(?<![ab]{1,2})");
  private static final List<String> LETTERS =
      List.of(
          "a",
          "a",
          "a",
          "b",
          "b",
          "c",
          "A",
          "-",
          "1",
          "2024-",
          " ",
          "\n",
          "\r",
          ".",
          "@",
          "\u00e9",
          "\u00c9",
          "\u2028",
          "\ud83d\ude00");

  private final Samples samples = new Samples(Comparison.SEED);
  private final Comparison comparison = new Comparison();

  @ParameterizedTest
  @EnumSource
  void everydayPatternsMatchAsInJava(Engine engine) throws Exception {
    for (String regex : EVERYDAY) {
      addCalls(regex, regex, Comparison.SAMPLES);
    }
    comparison.assertSameOn(engine);
  }

  @ParameterizedTest
  @EnumSource
  void randomPatternsMatchAsInJavaOrAreRefused(Engine engine) throws Exception {
    for (int i = 0; i < Comparison.SAMPLES * 6; i++) {
      try {
        addCalls("random pattern", choice(2), 12);
      } catch (Refused expected) {
        comparison.refused("random pattern");
      }
    }
    comparison.assertSameOn(engine);
  }

  @ParameterizedTest
  @CsvSource({
    "(a*)*, can match nothing",
    "(a)?\\1, may be unset",
    "(?i)(a)\\1, ignores case",
    "\\Ga, no \\G",
    "(, not valid",
  })
  void refusesWhatTheEngineWouldMatchDifferently(String regex, String reason) {
    assertThatThrownBy(() -> ConstantTranslators.named("regex").translate(List.of(regex)))
        .isInstanceOf(Refused.class)
        .hasMessageContaining(reason);
  }

  private void addCalls(String name, String regex, int count) throws Refused {
    List<Sample> source = List.of(Sample.of(regex));
    String matcher = Templates.expand("$matcher({0:regex}, self)", source);
    String split = Templates.expand("{0:splitter}(self, 0)", source);
    Pattern pattern = Pattern.compile(regex);
    for (int i = 0; i < count; i++) {
      String text = repeat(samples.oneOf(0, 1, 2, 3, 5, 9), () -> samples.pick(LETTERS));
      comparison.add(
          name,
          "[$matches("
              + matcher
              + "), "
              + split
              + ", $results("
              + matcher
              + ").map((m) => [m.match.index, $group(m, 0)])]",
          Sample.of(text),
          source,
          () ->
              List.of(
                  text.matches(regex),
                  pattern.split(text),
                  pattern
                      .matcher(text)
                      .results()
                      .map(m -> List.of(m.start(), m.group()))
                      .toList()));
      comparison.add(
          name,
          "$results("
              + matcher
              + ").map((m) => m.pattern.groups.map((unused, i) => [$group(m, i), $groupPosition(m, i, 1)]))",
          Sample.of(text),
          source,
          () -> pattern.matcher(text).results().map(RegexTest::groups).toList());
    }
  }

  private static List<Object[]> groups(MatchResult match) {
    return IntStream.rangeClosed(0, match.groupCount())
        .mapToObj(i -> new Object[] {match.group(i), match.end(i)})
        .toList();
  }

  private String choice(int depth) {
    String sequence = repeat(samples.oneOf(1, 1, 2, 2, 3), () -> part(depth));
    return samples.oneIn(4) ? sequence + "|" + choice(depth) : sequence;
  }

  private String part(int depth) {
    if (samples.oneIn(7)) {
      return samples.pick(ANCHORS);
    }
    String atom =
        depth > 0 && samples.oneIn(3)
            ? samples.oneOf("(", "(", "(", "(?:", "(?:", "(?>", "(?=", "(?!", "(?i:")
                + choice(depth - 1)
                + ")"
            : samples.pick(ATOMS);
    return samples.oneIn(2)
        ? atom
        : atom
            + samples.oneOf("*", "+", "?", "{2}", "{1,2}", "{0,1}")
            + samples.oneOf("", "", "", "?", "+");
  }

  private static String repeat(int count, Supplier<String> piece) {
    return Stream.generate(piece).limit(count).collect(Collectors.joining());
  }
}
