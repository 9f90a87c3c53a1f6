package dev.twofold.cli;

import com.google.common.io.Closer;
import dev.twofold.runtime.Deployer;
import dev.twofold.runtime.deploy.ScriptStatus;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that start, stop and remove one script. */
final class ScriptCommands {
  private ScriptCommands() {}

  abstract static class OnScript extends ServerTask {
    @Parameters(paramLabel = "NAME", description = "The projection.")
    String name = "";
  }

  @Command(name = "enable", description = "Start a script from its checkpoint.")
  static final class Enable extends OnScript {
    @Override
    boolean perform(Closer resources) throws IOException {
      print(connect(resources).enable(name));
      return true;
    }
  }

  @Command(name = "disable", description = "Stop a script, and keep its checkpoint.")
  static final class Disable extends OnScript {
    @Override
    boolean perform(Closer resources) throws IOException {
      print(connect(resources).disable(name));
      return true;
    }
  }

  @Command(name = "delete", description = "Delete a script and its state. Emitted events stay.")
  static final class Delete extends OnScript {
    @Option(
        names = {"--yes", "-y"},
        description = "Do not ask.")
    boolean agreed;

    @Override
    boolean perform(Closer resources) throws IOException {
      Deployer server = connect(resources);
      if (!agreed) {
        confirm("Delete " + name + " and its state?");
      }
      server.delete(name);
      print(new ScriptStatus(name, name, "deleted", "", 0));
      return true;
    }
  }
}
