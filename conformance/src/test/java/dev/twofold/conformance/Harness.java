package dev.twofold.conformance;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * Compiles Java source text and runs it on every host: the JVM and GraalJS, each with and without a
 * restart after every event, the runtime itself, and gaffer where it is installed.
 */
public final class Harness {
  private Harness() {}

  /** Compiles one projection and runs events, given as in a fixture file. All hosts must agree. */
  public static Run run(String source, String events) {
    try (Program program = compile(source)) {
      return program.run(events);
    }
  }

  /** Compiles sources, which must succeed, so that their projections can be run many times. */
  public static Program compile(String... sources) {
    Program program = Program.of(List.of(sources));
    if (!program.errors().isEmpty()) {
      program.close();
      throw new AssertionError(
          "It does not compile:\n"
              + program.errors().stream().map(CompileError::toString).collect(joining("\n")));
    }
    return program;
  }

  /** Compiles sources and returns their errors. */
  public static List<CompileError> errors(String... sources) {
    try (Program program = Program.of(List.of(sources))) {
      return program.errors();
    }
  }
}
