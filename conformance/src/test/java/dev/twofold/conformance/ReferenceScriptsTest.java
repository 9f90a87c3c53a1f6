package dev.twofold.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.annotations.Engine;
import dev.twofold.testing.internal.compare.Comparison;
import dev.twofold.testing.internal.compare.Difference;
import dev.twofold.testing.internal.compare.Verdict;
import dev.twofold.testing.internal.host.GafferHost;
import dev.twofold.testing.internal.host.Script;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Checks the script hosts themselves, on scripts whose answers were recorded on the real engine.
 */
class ReferenceScriptsTest {
  @ParameterizedTest
  @MethodSource("dev.twofold.conformance.AcceptanceCase#all")
  void everyScriptHostGivesTheRecordedAnswer(AcceptanceCase acceptance) {
    // This one has $any beside a named handler, which a server takes only on V2.
    Engine engine =
        acceptance.name().equals("log-census") ? Engine.V2 : acceptance.reference().engine();
    Script script = new Script(acceptance.name(), acceptance.reference().text(), engine);
    try (Comparison comparison = new Comparison().addGraal(script)) {
      InstalledGaffer.find()
          .ifPresent(gaffer -> comparison.add(new GafferHost(gaffer, script, acceptance.events())));

      Verdict verdict = comparison.run(acceptance.events());

      assertThat(verdict).as(verdict.describe()).isInstanceOf(Verdict.Agreed.class);
      assertThat(Difference.first("", acceptance.expect(), comparison.outcome().toJson()))
          .isEmpty();
    }
  }
}
