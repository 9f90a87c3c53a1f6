package dev.twofold.cli;

import com.google.common.io.Closer;
import dev.twofold.runtime.Deployer;
import dev.twofold.runtime.deploy.OnChange;
import dev.twofold.runtime.deploy.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "rollback", description = "Deploy a script from the server's history.")
final class RollbackCommand extends PlanTask {
  @Parameters(index = "0", paramLabel = "NAME", description = "The projection.")
  String name = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "VERSION",
      description = "A number from `history`. Default: the script before the deployed one.")
  @Nullable Integer version;

  @Override
  List<Plan> plan(Deployer server, OnChange choice, Closer resources) {
    return List.of(
        version == null
            ? server.planRollback(name, choice)
            : server.planRollback(name, version, choice));
  }
}
