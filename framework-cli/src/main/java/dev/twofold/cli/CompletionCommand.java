package dev.twofold.cli;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Print completion for bash and zsh. Load it with: source <(twofold completion)")
final class CompletionCommand implements Runnable {
  @Spec @Nullable CommandSpec spec;

  @Override
  public void run() {
    CommandSpec root = requireNonNull(spec).root();
    root.commandLine().getOut().print(AutoComplete.bash(root.name(), root.commandLine()));
  }
}
