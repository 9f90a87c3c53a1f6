package dev.twofold.testing.internal.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.annotations.Engine;
import dev.twofold.testing.internal.host.Fixtures;
import dev.twofold.testing.internal.host.GraalHost;
import dev.twofold.testing.internal.host.Reloading;
import dev.twofold.testing.internal.host.Script;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pits hand-written scripts against each other, to show that each kind of difference is found. */
class ComparisonTest {
  private static final String EVENTS =
      """
      [{"streamId":"a-1","eventType":"A","data":{"n":1}},
       {"streamId":"a-1","eventType":"B","data":{}},
       {"streamId":"a-2","eventType":"A","data":{"n":2}}]\
      """;

  private static Script script(String handler) {
    return new Script(
        "test", "fromAll().when({ $init: () => ({}), A(s, e) { " + handler + " } })", Engine.V1);
  }

  private static Verdict compare(String expected, String actual) {
    try (Comparison comparison =
        new Comparison()
            .add(new GraalHost(script(expected), Reloading.NEVER))
            .add(new GraalHost(script(actual), Reloading.AFTER_EACH_EVENT))) {
      return comparison.run(Fixtures.parse(EVENTS));
    }
  }

  @Test
  void showsTheFirstDifferingEventAndField() {
    assertThat(compare("s.list = [e.body.n]", "s.list = [1]").describe())
        .isEqualTo(
            """
            the targets differ at event 3, 0@a-2 (A), in state.list[0]
              script:            2
              script, restarted: 1\
            """);
  }

  @Test
  void ignoresBookkeeping() {
    assertThat(compare("s.m = [{}]", "s.m = [{ $twofold: [1] }]"))
        .isEqualTo(new Verdict.Agreed(3, 2));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          emit('s', 'T', { n: 1 })         | emit('s', 'T', { n: 2 }) | emitted[0].data.n
          linkTo('s', e, { k: '1' })       | linkTo('s', e, { k: 1 }) | emitted[0].metadata.k
          log('a')                         | s                        | logs[0]
          return { $removed: true }        | return {}                | state
          """)
  void comparesEverythingThatAHandlerDoes(String expected, String actual, String field) {
    assertThat(compare(expected, actual))
        .isInstanceOfSatisfying(
            Verdict.Differed.class, differed -> assertThat(differed.field()).isEqualTo(field));
  }

  @Test
  void findsADependenceOnReloading() {
    String aliasing = "if (!s.a) { s.a = s.b = []; } s.a.push(1)";

    assertThat(compare(aliasing, aliasing).describe()).contains("event 3", "state.b[1]");
  }

  @ParameterizedTest
  @CsvSource({"s.n, true", "s.n = 5, false", "log(1), false"})
  void anEventThatOnlyOneHostHandlesMustChangeNothing(String onOtherEvents, boolean agrees) {
    Script selecting =
        new Script(
            "test",
            "fromAll().when({ $any(s, e) { if (e.eventType === 'A') s.n = 1; else "
                + onOtherEvents
                + " } })",
            Engine.V1);
    try (Comparison comparison = new Comparison().addGraal(script("s.n = 1")).addGraal(selecting)) {
      assertThat(comparison.run(Fixtures.parse(EVENTS)) instanceof Verdict.Agreed)
          .isEqualTo(agrees);
    }
  }

  @Test
  void tellsFaultsApart() {
    assertThat(compare("throw new Error('x')", "null.y")).isInstanceOf(Verdict.AllFailed.class);
    assertThat(compare("", "throw new Error('x')")).isInstanceOf(Verdict.Differed.class);
    assertThat(compare("throw new Error('x')", "")).isInstanceOf(Verdict.Differed.class);
    assertThat(compare("", "throw new Error('The engine cannot hold 1e99')"))
        .isInstanceOf(Verdict.EngineLimit.class);
  }
}
