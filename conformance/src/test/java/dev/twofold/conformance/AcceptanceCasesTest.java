package dev.twofold.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.testing.internal.compare.Difference;
import dev.twofold.testing.internal.compile.SourceCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AcceptanceCasesTest {
  private static Program program;

  @BeforeAll
  static void compileAllCases() throws IOException {
    List<String> sources = new ArrayList<>();
    for (Path file : SourceCompiler.sourcesIn(AcceptanceCase.DIRECTORY)) {
      sources.add(Files.readString(file));
    }
    program = Harness.compile(sources.toArray(String[]::new));
  }

  @AfterAll
  static void deleteClasses() {
    if (program != null) {
      program.close();
    }
  }

  @ParameterizedTest
  @MethodSource("dev.twofold.conformance.AcceptanceCase#all")
  void theJavaGivesTheRecordedAnswerOnEveryHost(AcceptanceCase acceptance) {
    Run run = Run.onEveryHost(program.projection(acceptance.name()), acceptance.events());

    assertThat(Difference.first("", acceptance.expect(), run.output())).isEmpty();
  }
}
