package dev.twofold.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Closer;
import dev.twofold.annotations.Target;
import dev.twofold.runtime.Deployer;
import dev.twofold.runtime.deploy.ScriptStatus;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that manages the scripts on a server. */
abstract class ServerTask extends Task {
  @Option(names = "--kurrentdb", paramLabel = "URL", description = "A KurrentDB connection string.")
  @Nullable String kurrentDb;

  @Mixin final EnvironmentOptions environment = new EnvironmentOptions();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long to wait for a script to start or stop. Default: 30.")
  int timeout = 30;

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  final Deployer connect(Closer resources) throws IOException {
    String url = environment.or(kurrentDb, "kurrentdb");
    if (url == null) {
      throw wrongUsage("Give the server with --kurrentdb URL or --env NAME");
    }
    if (timeout < 1) {
      throw wrongUsage("--timeout must be at least 1");
    }
    Deployer server = Deployer.connect(url, Duration.ofSeconds(timeout));
    resources.<Closeable>register(server::close);
    return server;
  }

  /** Returns the named projections, or all that have a script. */
  final List<ProjectionDefinition<?>> scripted(
      ProjectionOptions projections, List<String> names, Closer resources) throws IOException {
    List<ProjectionDefinition<?>> chosen =
        ProjectionOptions.choose(projections.load(resources, err()), names).stream()
            .filter(each -> !names.isEmpty() || each.targets().contains(Target.JS))
            .toList();
    if (chosen.isEmpty()) {
      throw new TwofoldException("No projection has Target.JS, so there is no script");
    }
    return chosen;
  }

  /** Throws unless the user agrees. */
  final void confirm(String question) throws IOException {
    out().flush();
    err().print(question + " [y/N] ");
    err().flush();
    String answer = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
    if (answer == null || !answer.strip().matches("(?i)y|yes")) {
      throw new TwofoldException("Nothing was changed. Answer y, or add --yes.");
    }
  }

  /** Prints a script's status, in the shape that {@code status} gives it. */
  final void print(ScriptStatus status) {
    out().println(json ? ServerReport.json(List.of(status)) : describe(status));
  }

  static String describe(ScriptStatus status) {
    return Words.printable(
        status.projection()
            + (status.serverName().equals(status.projection())
                ? ""
                : " (as " + status.serverName() + ")")
            + ": "
            + status.status()
            + (status.isRunning() && status.progress() > 0
                ? ", " + Words.percent(status.progress() / 100)
                : "")
            + (status.reason().isEmpty() ? "" : ": " + status.reason()));
  }
}
