package dev.twofold.cli;

import com.google.common.io.Closer;
import dev.twofold.runtime.Deployer;
import dev.twofold.runtime.deploy.OnChange;
import dev.twofold.runtime.deploy.Plan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "deploy",
    description = "Create or update scripts on a server, and wait until they run.")
final class DeployCommand extends PlanTask {
  @Parameters(
      paramLabel = "NAME",
      description = "The projections. Default: all that have a script.")
  List<String> names = new ArrayList<>();

  @Mixin final ProjectionOptions projections = new ProjectionOptions();

  @Override
  List<Plan> plan(Deployer server, OnChange choice, Closer resources) throws IOException {
    return scripted(projections, names, resources).stream()
        .map(projection -> server.plan(projection, choice))
        .toList();
  }
}
