package dev.twofold.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.Resources;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The {@code twofold} command. Its exit status is 0 when done, 1 on failure, 2 for wrong usage. */
@Command(
    name = "twofold",
    description = "Builds, runs, checks and deploys projections for KurrentDB.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    usageHelpWidth = 100)
public final class Main {
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(10);

  private static final List<Class<?>> COMMANDS =
      List.of(
          InitCommand.class,
          ScaffoldCommand.class,
          DevCommand.class,
          InfoCommand.class,
          BuildCommand.class,
          RunCommand.class,
          RebuildCommand.class,
          StateCommand.class,
          StatusCommand.class,
          VerifyCommand.class,
          DeployCommand.class,
          DiffCommand.class,
          HistoryCommand.class,
          RollbackCommand.class,
          ScriptCommands.Enable.class,
          ScriptCommands.Disable.class,
          ScriptCommands.Delete.class,
          SwitchBackCommand.class,
          SkipCommand.class,
          ParkedCommand.class,
          CompletionCommand.class,
          HelpCommand.class);

  private Main() {}

  /** Runs a command and exits. */
  public static void main(String[] arguments) {
    PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8);
    // What handlers print must not get into the JSON on standard output.
    System.setOut(System.err);
    CountDownLatch finished = interruptOnSignal(Thread.currentThread());
    int status;
    try {
      status = run(arguments, out, new PrintWriter(System.err, true, UTF_8));
    } finally {
      finished.countDown();
    }
    System.exit(status);
  }

  static int run(String[] arguments, PrintWriter out, PrintWriter err) {
    Failures failures = new Failures(Secrets.in(arguments), err);
    int status =
        commandLine(arguments)
            .setExpandAtFiles(false)
            .setOut(out)
            .setErr(err)
            .setParameterExceptionHandler(failures)
            .setExecutionExceptionHandler(failures)
            .execute(arguments);
    if (out.checkError()) {
      err.println("twofold: cannot write to standard output");
      return CommandLine.ExitCode.SOFTWARE;
    }
    return status;
  }

  /** Describing every command to picocli would take a third of a short run. */
  private static CommandLine commandLine(String[] arguments) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(type -> type != HelpCommand.class && type != CompletionCommand.class)
            .filter(type -> arguments.length > 0 && name(type).equals(arguments[0]))
            .toList();
    CommandLine commandLine = new CommandLine(new Main());
    (named.isEmpty() ? COMMANDS : named).forEach(commandLine::addSubcommand);
    return commandLine;
  }

  private static String name(Class<?> command) {
    return requireNonNull(command.getAnnotation(Command.class)).name();
  }

  /** Lets the command close its store and print what it has, instead of being cut off by Ctrl-C. */
  private static CountDownLatch interruptOnSignal(Thread command) {
    CountDownLatch finished = new CountDownLatch(1);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> {
              command.interrupt();
              if (!Uninterruptibles.awaitUninterruptibly(finished, TIME_TO_STOP)) {
                System.err.println("twofold: stopping by force. Committed work stays.");
              }
            }));
    return finished;
  }

  static String version() throws IOException {
    return Resources.toString(Resources.getResource(Main.class, "version.txt"), UTF_8).strip();
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() throws IOException {
      return new String[] {"twofold " + version()};
    }
  }
}
