package dev.twofold.cli;

import com.google.common.io.Closer;
import dev.twofold.runtime.model.Fault;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "skip",
    description = "Move the checkpoint past the event that stopped a projection.")
final class SkipCommand extends RuntimeTask {
  @Parameters(paramLabel = "NAME", description = "The projection.")
  String name = "";

  @Override
  boolean perform(Closer resources) throws IOException {
    Fault skipped = openStored(resources).operations(name).skipFailedEvent();
    out().println(name + ": skipped " + Words.printable(skipped.toString()));
    return true;
  }
}
