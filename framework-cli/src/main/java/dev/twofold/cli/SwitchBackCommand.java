package dev.twofold.cli;

import com.google.common.io.Closer;
import dev.twofold.runtime.Operations;
import dev.twofold.runtime.model.Role;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "switch-back",
    description = "Switch readers to the generation that was live before the last rebuild.")
final class SwitchBackCommand extends RuntimeTask {
  @Parameters(paramLabel = "NAME", description = "The projection.")
  String name = "";

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  @Override
  boolean perform(Closer resources) throws IOException {
    Operations operations = openStored(resources).operations(name);
    operations.switchBack();
    operations.status().stream()
        .filter(status -> status.role() == Role.LIVE)
        .forEach(live ->
            out()
                .println(
                    json
                        ? JsonOutput.object().put("generation", live.generation())
                        : name + ": generation " + live.generation() + " is live"));
    return true;
  }
}
