package dev.twofold.cli;

import com.google.common.io.Closer;
import dev.twofold.runtime.Twofold;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "rebuild",
    description = "Replay from the start into a new generation, switch readers to it, and exit.")
final class RebuildCommand extends ReplayTask {
  @Option(names = "--cancel", description = "Drop an unfinished rebuild instead.")
  boolean cancels;

  @Override
  boolean perform(Closer resources) throws IOException {
    if (!cancels) {
      return super.perform(resources);
    }
    Twofold twofold = openStored(resources);
    for (String name : names.isEmpty() ? twofold.storedProjections() : names) {
      out()
          .println(
              name
                  + (twofold.operations(name).cancelRebuild()
                      ? ": rebuild cancelled"
                      : ": no unfinished rebuild"));
    }
    return true;
  }

  @Override
  void replay(Twofold twofold, String[] names) {
    twofold.rebuild(names);
  }
}
