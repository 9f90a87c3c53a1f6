package dev.twofold.testing.internal.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.annotations.Engine;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraalHostTest {
  private static List<Step> run(String script, String events) {
    try (Host host =
        new GraalHost(new Script("test", script, Engine.V1), Reloading.AFTER_EACH_EVENT)) {
      return Fixtures.parse(events).stream().map(host::apply).toList();
    }
  }

  private static Step lastOfTwo(String handler) {
    return run(
            "fromAll().when({ $init: () => ({}), A(s, e) { " + handler + " } })",
            """
            {"streamId":"a","eventType":"A","data":{}}
            {"streamId":"a","eventType":"A","data":"{\\"text\\":\\"\\u2028\\"}"}\
            """)
        .get(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          s.v = new Map([[1, 2]])          | {"v":{}}
          s.v = 10n ** 20n                 | {"v":"100000000000000000000"}
          s.v = undefined; s.w = [undefined] | {"w":[null]}
          s.v = new Date(0)                | {"v":{}}
          s.v = '\\ud800'                  | {"v":"\\ufffd"}
          s.v = '\\u2028'                  | {"v":"\\u2028"}
          s.v = typeof Intl + typeof eval  | {"v":"undefinedundefined"}
          """)
  void storesStateAsTheEngineDoes(String handler, String state) {
    assertThat(lastOfTwo(handler))
        .isInstanceOfSatisfying(
            Step.Applied.class, step -> assertThat(step.state()).isEqualTo(Documents.parse(state)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          s.v = NaN                                 | not a valid JSON value
          s.v = s                                   | 64 levels
          s['a\\nb'] = 1                            | the state that it stored
          try { e.body } catch (ignored) {}         | the body
          try { emit(' ', 'T', {}) } catch (ignored) {} | blank
          while (e.sequenceNumber === 1) {}         | more time
          """)
  void failsWhereTheEngineDoes(String handler, String message) {
    assertThat(lastOfTwo(handler))
        .isInstanceOfSatisfying(
            Step.Failed.class, step -> assertThat(step.message()).contains(message));
  }

  @Test
  void withholdsWhatAServerWould() {
    List<Step> steps =
        run(
            "fromCategory('a').when({ $any(s) {} })",
            """
            {"streamId":"ab-1","eventType":"A","data":{}}
            {"streamId":"a-1","eventType":"A"}
            {"streamId":"a-1","eventType":"$>","data":"0@b"}
            {"streamId":"a-1","eventType":"A","data":{}}\
            """);

    assertThat(steps)
        .hasExactlyElementsOfTypes(
            Step.Skipped.class, Step.Skipped.class, Step.Skipped.class, Step.Applied.class);
  }

  @Test
  void refusesAScriptThatDoesNotLoad() {
    assertThatThrownBy(() -> run("fromAll().when({", "[]"))
        .isInstanceOf(HostException.class)
        .hasMessageContaining("test does not load");
  }
}
