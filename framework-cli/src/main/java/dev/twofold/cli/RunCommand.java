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
  boolean follows() {
    return !untilCaughtUp && (events.file == null || http.isGiven());
  }

  @Override
  void replay(Twofold twofold, String[] names) {
    if (!follows()) {
      twofold.run(names);
      return;
    }
    if (http.isGiven()) {
      // The page outlasts the end of a file and a fault, which is when someone will look at it.
      twofold.start(names);
      http.awaitStop();
      twofold.stop();
      twofold.awaitStop();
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
