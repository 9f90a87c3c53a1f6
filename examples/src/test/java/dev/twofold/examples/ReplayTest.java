package dev.twofold.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.examples.carts.ShoppingCartCounter;
import dev.twofold.examples.carts.XboxOneSCounter;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.standin.KurrentStandIn;
import dev.twofold.testing.internal.host.Fixtures;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReplayTest {
  private static final String EXAMPLES = "dev.twofold.examples.Example#all";

  @TempDir Path directory;

  private Twofold.Builder onSqlite() {
    return Twofold.builder().database("jdbc:sqlite:" + directory.resolve("examples.db"));
  }

  @ParameterizedTest
  @MethodSource(EXAMPLES)
  void fromAFile(Example example) {
    try (Twofold twofold = Twofold.builder().eventFile(example.file()).build()) {
      twofold.run(example.name());

      example.assertRightAnswer(twofold);
    }
  }

  @ParameterizedTest
  @MethodSource(EXAMPLES)
  void throughTheKurrentDbClientWithARestartAfterEveryEvent(Example example) {
    try (KurrentStandIn server = new KurrentStandIn()) {
      for (SourceEvent event : Fixtures.read(example.file())) {
        server.append(event);
        try (Twofold twofold = onSqlite().kurrentDb(server.connectionString()).build()) {
          assertThat(twofold.run(example.name()).get(0).handled()).isLessThanOrEqualTo(1);
        }
      }
    }

    try (Twofold twofold = onSqlite().build()) {
      example.assertRightAnswer(twofold);
    }
  }

  @ParameterizedTest
  @MethodSource(EXAMPLES)
  void aSecondRunChangesNothingAndARebuildGivesTheSameStates(Example example) {
    long handled;
    try (Twofold twofold = onSqlite().eventFile(example.file()).build()) {
      handled = twofold.run(example.name()).get(0).handled();
    }

    try (Twofold twofold = onSqlite().eventFile(example.file()).build()) {
      assertThat(twofold.run(example.name()).get(0).handled()).isZero();
      example.assertRightAnswer(twofold);

      assertThat(twofold.rebuild(example.name()).get(0).handled()).isEqualTo(handled);
      example.assertRightAnswer(twofold);
    }
  }

  @Test
  void statesAreReadAsObjects() {
    try (Twofold twofold = Twofold.builder().eventFile(Example.all().get(0).file()).build()) {
      twofold.run();

      assertThat(twofold.readModel(XboxOneSCounter.class).find())
          .map(XboxOneSCounter::count)
          .contains(3);
      assertThat(twofold.readModel(ShoppingCartCounter.class).page(10).entries().values())
          .extracting(ShoppingCartCounter::count)
          .containsExactly(2, 2, 2, 1);
    }
  }
}
