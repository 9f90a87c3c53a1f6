package dev.twofold.cli;

import com.google.common.io.Closer;
import dev.twofold.runtime.Deployer;
import dev.twofold.runtime.deploy.OnChange;
import dev.twofold.runtime.deploy.Plan;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description = "Show how the scripts on a server differ from these projections.")
final class DiffCommand extends ServerTask {
  @Parameters(
      paramLabel = "NAME",
      description = "The projections. Default: all that have a script.")
  List<String> names = new ArrayList<>();

  @Mixin final ProjectionOptions projections = new ProjectionOptions();

  @Override
  boolean perform(Closer resources) throws IOException {
    Deployer server = connect(resources);
    for (ProjectionDefinition<?> projection : scripted(projections, names, resources)) {
      Plan plan = server.plan(projection, OnChange.REFUSE);
      out()
          .println(
              plan.projection()
                  + ": "
                  + verdict(plan)
                  + (plan.drifted()
                      ? "; drift: the deployed script was written outside Twofold"
                      : ""));
      plan.diff()
          .lines()
          .map(line -> Words.printable(line.replace("\t", "  ")))
          .forEach(out()::println);
    }
    return true;
  }

  private static String verdict(Plan plan) {
    if (plan.deployed().isEmpty()) {
      return "not deployed";
    }
    if (plan.deployed().get().script().hasSameContent(plan.wanted())) {
      return "unchanged";
    }
    return plan.changesLogic() ? "the logic differs" : "the logic is the same";
  }
}
