package dev.twofold.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Closer;
import dev.twofold.runtime.Deployer;
import dev.twofold.runtime.deploy.OnChange;
import dev.twofold.runtime.deploy.Plan;
import dev.twofold.runtime.deploy.ScriptStatus;
import dev.twofold.runtime.model.TwofoldException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Option;

/** What {@code deploy} and {@code rollback} have in common: show plans, ask, and apply them. */
abstract class PlanTask extends ServerTask {
  private static final int CHANGES_PENDING = 3;

  @Option(names = "--reset", description = "Where logic has changed, replay every event with it.")
  boolean resets;

  @Option(
      names = "--keep-state",
      description = "Where logic has changed, carry on from the old state.")
  boolean keepsState;

  @Option(
      names = "--emit-again",
      description =
          "With --reset: go on even if emitted streams then get their events a second time.")
  boolean emitsAgain;

  @Option(
      names = {"--yes", "-y"},
      description = "Do not ask.")
  boolean agreed;

  @Option(
      names = "--dry-run",
      description = "Only show the plan. The exit status is 3 if it would change anything.")
  boolean dryRun;

  abstract List<Plan> plan(Deployer server, OnChange choice, Closer resources) throws IOException;

  @Override
  final boolean perform(Closer resources) throws IOException {
    OnChange choice = choice();
    Deployer server = connect(resources);
    List<Plan> plans = plan(server, choice, resources);
    plans.forEach(this::show);
    ObjectNode report = JsonOutput.object();
    plans.forEach(plan -> report.set(plan.projection(), ServerReport.json(plan)));
    try {
      return carryOut(server, plans, report);
    } finally {
      if (json) {
        out().println(report);
      }
    }
  }

  /** Returns where words go. With {@code --json}, a user who is asked must still see the plan. */
  private PrintWriter words() {
    return json ? err() : out();
  }

  private boolean carryOut(Deployer server, List<Plan> plans, ObjectNode report)
      throws IOException {
    boolean changes = plans.stream().anyMatch(plan -> plan.action() != Plan.Action.UNCHANGED);
    if (dryRun) {
      statusWhenDone = changes ? CHANGES_PENDING : 0;
      return true;
    }
    for (Plan plan : plans) {
      if (plan.obstacle().isPresent()) {
        throw new TwofoldException(
            "Nothing was changed. " + plan.projection() + ": " + plan.obstacle().get());
      }
    }
    if (changes && !agreed) {
      confirm("Apply this plan?");
    }
    boolean succeeded = true;
    for (Plan plan : plans) {
      out().flush();
      ObjectNode outcome = report.withObjectProperty(plan.projection());
      try {
        ScriptStatus status = server.apply(plan);
        outcome.setAll(ServerReport.json(status));
        words().println(describe(status));
      } catch (TwofoldException e) {
        outcome.put("fault", e.getMessage());
        // One script that faults must not keep back the others, or the fix of another.
        if (e.getCause() != null) {
          throw e;
        }
        err().println("twofold: " + Words.printable(String.valueOf(e.getMessage())));
        succeeded = false;
      }
    }
    return succeeded;
  }

  private OnChange choice() {
    if (resets && keepsState) {
      throw wrongUsage("Give either --reset or --keep-state, not both");
    }
    if (emitsAgain && !resets) {
      throw wrongUsage("--emit-again needs --reset");
    }
    if (resets) {
      return emitsAgain ? OnChange.RESET_AND_EMIT_AGAIN : OnChange.RESET;
    }
    return keepsState ? OnChange.KEEP_STATE : OnChange.REFUSE;
  }

  private void show(Plan plan) {
    String action =
        switch (plan.action()) {
          case UNCHANGED -> "unchanged";
          case CREATE -> "create";
          case UPDATE -> {
            if (plan.obstacle().isPresent()) {
              yield "update";
            }
            yield plan.changesLogic() ? "update, keeping the state" : "update, with the same logic";
          }
          case RESET -> "update, and replay every event";
          case RECREATE -> "update by deleting and creating, and replay every event";
        };
    boolean renamed = !plan.serverName().equals(plan.projection());
    words()
        .println(
            plan.projection() + ": " + action + (renamed ? " (as " + plan.serverName() + ")" : ""));
    plan.warnings().forEach(warning -> words().println("  " + warning));
    if (dryRun) {
      plan.obstacle().ifPresent(obstacle -> words().println("  " + obstacle));
    }
  }
}
