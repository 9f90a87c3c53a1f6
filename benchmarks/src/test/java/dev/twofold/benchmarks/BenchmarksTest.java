package dev.twofold.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.conformance.Checkout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BenchmarksTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"axon", "memory", "sqlite"})
  void bothSidesGiveTheSameStates(String name) throws Exception {
    List<Row> rows = Benchmarks.ALL.get(name).measure(new Bench(folder, 1000));

    assertThat(Files.readString(Checkout.file("docs/performance.md")))
        .contains("| " + rows.get(0).path() + " |");
  }

  @Test
  void aDifferenceInStatesFailsTheComparison() {
    assertThatThrownBy(() ->
            Times.best(
                1,
                () -> new Run(Duration.ZERO, Map.of("a", "1")),
                () -> new Run(Duration.ZERO, Map.of("a", "2"))))
        .hasMessageContaining("different states");
  }

  @Test
  void aMissedTargetShowsInTheTableAndTheChart() throws Exception {
    Path page = Files.writeString(folder.resolve("performance.md"), "| A & B | | `c` | | | |\n");
    Row row = new Times(Duration.ofSeconds(2), Duration.ofMillis(500)).against("A & B", "`c`");

    PerformancePage.update(folder, List.of(row.atMost(2).toString()));

    assertThat(page).hasContent("| A & B | 2 s | `c` | 500 ms | 0.25x | 0.5x, missed |");
    assertThat(folder.resolve("performance.svg")).content().contains("A &amp; B", ">0.25x<");
  }
}
