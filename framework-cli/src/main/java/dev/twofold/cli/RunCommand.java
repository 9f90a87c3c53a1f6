package dev.twofold.cli;

import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.model.TwofoldException;
import picocli.CommandLine.Command;

@Command(
    name = "run",
    description =
        "Carry on from the stored checkpoint. A server is followed until you stop the command.")
final class RunCommand extends ReplayTask {
  @Override
  void replay(Twofold twofold, String[] names) {
    if (events.file != null || untilCaughtUp) {
      twofold.run(names);
      return;
    }
    try {
      twofold.start(names).awaitStop();
    } catch (TwofoldException failure) {
      // Being stopped is how following ends.
      if (!Thread.interrupted()) {
        throw failure;
      }
    }
  }
}
