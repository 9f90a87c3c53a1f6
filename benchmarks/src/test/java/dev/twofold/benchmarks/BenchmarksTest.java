package dev.twofold.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BenchmarksTest {
  @ParameterizedTest
  @ValueSource(strings = {"memory", "file", "sqlite"})
  void bothSidesGiveTheSameStates(String name, @TempDir Path folder) throws Exception {
    assertThat(Benchmarks.compare(name, new Workload(5000, 100), folder).events()).isEqualTo(5000);
  }

  @Test
  void aDifferenceInStatesFailsTheComparison() {
    assertThatThrownBy(
            () ->
                Comparison.measure(
                    "path",
                    "baseline",
                    1,
                    1,
                    () -> new Run(Duration.ZERO, Map.of("a", "1")),
                    () -> new Run(Duration.ZERO, Map.of("a", "2"))))
        .hasMessageContaining("different states");
  }
}
