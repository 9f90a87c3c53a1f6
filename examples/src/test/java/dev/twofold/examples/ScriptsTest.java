package dev.twofold.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.twofold.annotations.Target;
import dev.twofold.conformance.Checkout;
import dev.twofold.conformance.InstalledGaffer;
import dev.twofold.testing.Scenario;
import dev.twofold.testing.internal.host.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks the generated JavaScript. {@code -Dgolden.update} rewrites the expected scripts. */
class ScriptsTest {
  static Stream<Example> withScripts() {
    return Example.all().stream()
        .filter(example -> example.definition().targets().contains(Target.JS));
  }

  @ParameterizedTest
  @MethodSource("withScripts")
  void givesTheRightAnswerOnKurrentDbsEngine(Example example) {
    Optional<Path> gaffer = InstalledGaffer.find();
    assumeTrue(gaffer.isPresent(), "gaffer is installed");

    Scenario.of(example.definition())
        .withGaffer(gaffer.get())
        .givenFile(example.file())
        .run()
        .hasStates(example.states());
  }

  @ParameterizedTest
  @MethodSource("withScripts")
  void isTheGoldenScript(Example example) throws IOException {
    Path golden = Checkout.file("examples/scripts/" + example.name() + ".js");
    String script = Script.of(example.definition()).text();
    if (Boolean.getBoolean("golden.update")) {
      Files.writeString(golden, script);
    }

    assertThat(script)
        .as("%s; if the change is meant, run with -Dgolden.update", golden)
        .isEqualTo(Files.readString(golden));
  }

  @ParameterizedTest
  @ValueSource(strings = {"shopping-cart-counter", "pony-jump-count"})
  void aPlainCountersScriptIsShort(String name) {
    Example counter =
        withScripts().filter(example -> example.name().equals(name)).findFirst().orElseThrow();

    assertThat(Script.of(counter.definition()).text().lines()).hasSizeLessThanOrEqualTo(30);
  }
}
