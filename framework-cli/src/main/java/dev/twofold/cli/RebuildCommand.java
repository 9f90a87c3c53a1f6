package dev.twofold.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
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
    ObjectNode report = JsonOutput.object();
    for (String name : names.isEmpty() ? twofold.storedProjections() : names) {
      boolean cancelled = twofold.operations(name).cancelRebuild();
      report.putObject(name).put("cancelled", cancelled);
      if (!json) {
        out().println(name + (cancelled ? ": rebuild cancelled" : ": no unfinished rebuild"));
      }
    }
    if (json) {
      out().println(report);
    }
    return true;
  }

  @Override
  boolean follows() {
    return false;
  }

  @Override
  void replay(Twofold twofold, String[] names) {
    twofold.rebuild(names);
  }
}
