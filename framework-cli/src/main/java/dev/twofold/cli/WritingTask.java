package dev.twofold.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command that adds files to a project. */
abstract class WritingTask implements Callable<Integer> {
  @Spec @Nullable CommandSpec spec;

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  /** Adds the files, and returns the lines that say what to do next. */
  abstract List<String> plan(NewFiles files) throws IOException;

  @Override
  public final Integer call() throws IOException {
    NewFiles files = new NewFiles();
    files.write(plan(files), json, requireNonNull(spec).commandLine().getOut());
    return CommandLine.ExitCode.OK;
  }

  final String checkedPackage(String name) {
    check(SourceVersion.isName(name), name + " is not the name of a Java package");
    return name;
  }

  final void check(boolean holds, String complaint) {
    if (!holds) {
      throw new ParameterException(requireNonNull(spec).commandLine(), complaint);
    }
  }
}
