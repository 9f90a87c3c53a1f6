package dev.twofold.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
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
    ObjectNode report = JsonOutput.object();
    for (ProjectionDefinition<?> projection : scripted(projections, names, resources)) {
      Plan plan = server.plan(projection, OnChange.REFUSE);
      if (json) {
        report.set(plan.projection(), ServerReport.json(plan).put("diff", plan.diff()));
      } else {
        show(plan);
      }
    }
    if (json) {
      out().println(report);
    }
    return true;
  }

  private void show(Plan plan) {
    String drift = plan.drifted() ? "; drift: the deployed script was written outside Twofold" : "";
    out().println(plan.projection() + ": " + verdict(plan) + drift);
    plan.diff()
        .lines()
        .map(line -> Words.printable(line.replace("\t", "  ")))
        .forEach(out()::println);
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
