package dev.twofold.processor.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.twofold.processor.internal.script.library.Library;
import dev.twofold.processor.internal.script.library.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** No helper or template uses valid JavaScript that one of the engine's versions gets wrong. */
class EngineRulesTest {
  private static final String STRING = "\"(?:[^\"\\\\]|\\\\.)*+\"";
  private static final String REGEX =
      "(?<![\\w)\\]}] ?)/(?:[^/\\\\\\[]|\\\\.|\\[(?:[^\\]\\\\]|\\\\.)*+])++/";
  private static final Pattern LITERAL = Pattern.compile(STRING + "|" + REGEX + "|//.*");
  private static final Pattern TEMPLATE_TEXT = Pattern.compile("(?<=[`}])[^`{}?()]*(?=`|\\$\\{)");

  enum Construct {
    COMPOUND_ASSIGNMENT("(?:[-+*/%&|^]|<<|>>|\\?\\?)=(?!=)", "n += 1;"),
    INCREMENT("\\+\\+|--", "i++;"),
    NEGATION("(?:[=(,:?\\[*]|return) ?-(?!Infinity)[A-Za-z$({]", "return -n;"),
    CONCATENATION("[\"`] \\+ | \\+ [\"`]", "text + \"a\""),
    LABELLED_LOOP_OR_SWITCH("\\w: (?:while|do|switch)\\b", "outer: while (true) {"),
    FINALLY("\\bfinally\\b", "} finally {"),
    GENERATOR("function ?\\*|\\byield\\b", "function* all() {"),
    DATE("\\bDate(?!\\.UTC)[.(]|\\bIntl\\.|\\bTemporal\\.", "Date.parse(text)"),
    INEXACT_TEXT_METHOD(
        "\\.(?:toFixed|trim|trimStart|trimEnd|localeCompare|toLocale\\w+)\\(", "text.trim()"),
    CASE_MAPPING(
        "^(?!.*nonAscii|  return text\\.to).*\\.to(?:Upper|Lower)Case\\(", "name.toUpperCase()"),
    TRANSCENDENTAL(
        "Math\\.(?:pow|exp|log|a?sin|a?cos|a?tan|cbrt|hypot|random)\\w*\\(", "Math.pow(a, b)"),
    STRING_ITERATION("(?:\\.\\.\\.| of )text\\b(?![.\\[])", "[...text]");

    private final String regex;
    private final String example;

    Construct(String regex, String example) {
      this.regex = regex;
      this.example = example;
    }

    boolean isIn(String line) {
      String code = TEMPLATE_TEXT.matcher(LITERAL.matcher(line).replaceAll("\"\"")).replaceAll("");
      return Pattern.compile(regex).matcher(code).find();
    }
  }

  /** Case mapping is allowed only on ASCII, and of Date only the exact Date.UTC. */
  @ParameterizedTest
  @EnumSource
  void isNeverUsed(Construct construct) throws IOException {
    assertThat(construct.isIn(construct.example)).isTrue();
    assertThat(code()).filteredOn(construct::isIn).isEmpty();
  }

  private static List<String> code() throws IOException {
    List<String> lines = new ArrayList<>();
    for (String file : resource("helpers/index")) {
      lines.addAll(resource("helpers/" + file));
    }
    resource("library/shortcuts").stream().filter(it -> !it.startsWith("#")).forEach(lines::add);
    Library.get().rows().stream()
        .filter(row -> !row.isRefusal())
        .map(Row::template)
        .distinct()
        .forEach(lines::add);
    return lines;
  }

  private static List<String> resource(String name) throws IOException {
    return Resources.readLines(Resources.getResource("dev/twofold/processor/" + name), UTF_8);
  }
}
