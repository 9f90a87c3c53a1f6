package dev.twofold.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.testing.internal.host.HostException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns exceptions into messages and exit statuses. {@code TWOFOLD_TRACE} adds the stack trace. */
record Failures(Secrets secrets, PrintWriter err)
    implements IParameterExceptionHandler, IExecutionExceptionHandler {
  @Override
  public int handleParseException(ParameterException wrongUsage, String[] arguments) {
    CommandLine command = wrongUsage.getCommandLine();
    print(String.valueOf(wrongUsage.getMessage()));
    if (!UnmatchedArgumentException.printSuggestions(wrongUsage, err)
        && !command.getSubcommands().isEmpty()) {
      command.usage(err);
    } else {
      err.println("See: " + command.getCommandSpec().qualifiedName() + " --help");
    }
    return ExitCode.USAGE;
  }

  @Override
  public int handleExecutionException(Exception failure, CommandLine command, ParseResult parsed) {
    command.getOut().flush();
    print(describe(failure));
    Stream.of(failure.getSuppressed())
        .map(Failures::describe)
        .distinct()
        .filter(text -> !text.equals(describe(failure)))
        .forEach(this::print);
    if (System.getenv("TWOFOLD_TRACE") != null) {
      print(Throwables.getStackTraceAsString(failure));
    }
    return ExitCode.SOFTWARE;
  }

  private static String describe(Throwable failure) {
    if (failure instanceof UncheckedIOException unchecked) {
      return describe(requireNonNull(unchecked.getCause()));
    }
    if (failure.getCause() instanceof InterruptedException) {
      return "Stopped. Committed work stays, and the same command carries on from there.";
    }
    if (Throwables.getRootCause(failure) instanceof OutOfMemoryError) {
      return failure.getMessage()
          + ". Committed work stays. Give Java more memory, such as with JAVA_OPTS=-Xmx4g.";
    }
    return switch (failure) {
      case AccessDeniedException denied -> denied.getFile() + ": permission denied";
      case NoSuchFileException missing -> missing.getFile() + " does not exist";
      case FileAlreadyExistsException existing -> existing.getFile() + " is not a directory";
      case TwofoldException _, ParameterException _, HostException _, IOException _ ->
          String.valueOf(failure.getMessage());
      default -> failure + " (set TWOFOLD_TRACE=1 for the stack trace)";
    };
  }

  private void print(String message) {
    err.println("twofold: " + secrets.hide(EventOptions.namingPipes(message)));
  }
}
