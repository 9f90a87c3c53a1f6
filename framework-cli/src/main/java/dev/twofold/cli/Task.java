package dev.twofold.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.io.Closer;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command, which may open resources that last until it ends. */
abstract class Task implements Callable<Integer> {
  @Spec @Nullable CommandSpec spec;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      order = Integer.MAX_VALUE,
      description = "The config file. Default: twofold.toml, if there is one.")
  @Nullable Path configFile;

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
      ConfigFile config = ConfigFile.find(configFile);
      for (CommandSpec mixin : requireNonNull(spec).mixins().values()) {
        if (mixin.userObject() instanceof Configurable options) {
          options.configure(config, this);
        }
      }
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

  /** Prints a line to standard error, after all the output so far. */
  final void warn(String text) {
    out().flush();
    err().println(text);
  }

  /** Prints a failure as if it had ended the command. */
  final void printFailure(Exception failure) {
    ((Failures) commandLine().getExecutionExceptionHandler())
        .handleExecutionException(failure, commandLine(), commandLine().getParseResult());
  }

  final ParameterException wrongUsage(String message) {
    return new ParameterException(commandLine(), message);
  }

  private CommandLine commandLine() {
    return requireNonNull(spec).commandLine();
  }
}
