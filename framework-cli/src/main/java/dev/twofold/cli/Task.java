package dev.twofold.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.io.Closer;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command, which may open resources that last until it ends. */
abstract class Task implements Callable<Integer> {
  @Spec @Nullable CommandSpec spec;

  /** The exit status if the work succeeds. */
  int statusWhenDone = CommandLine.ExitCode.OK;

  /**
   * Does the work and returns whether it succeeded. What it adds to the closer is closed
   * afterwards.
   */
  abstract boolean perform(Closer resources) throws IOException;

  /** Fills in the options that were left to a configuration file. */
  void configure() throws IOException {}

  @Override
  public final Integer call() throws IOException {
    try (Closer resources = Closer.create()) {
      configure();
      return perform(resources) ? statusWhenDone : CommandLine.ExitCode.SOFTWARE;
    }
  }

  final PrintWriter out() {
    return commandLine().getOut();
  }

  final PrintWriter err() {
    return commandLine().getErr();
  }

  final ParameterException wrongUsage(String message) {
    return new ParameterException(commandLine(), message);
  }

  private CommandLine commandLine() {
    return requireNonNull(spec).commandLine();
  }
}
