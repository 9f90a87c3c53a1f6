package dev.twofold.cli;

import com.google.common.io.Closer;
import dev.twofold.runtime.Deployer;
import dev.twofold.runtime.deploy.OnChange;
import dev.twofold.runtime.deploy.Plan;
import dev.twofold.runtime.model.TwofoldException;
import java.io.IOException;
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
      try {
        out().println(describe(server.apply(plan)));
      } catch (TwofoldException e) {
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
    out()
        .println(
            plan.projection() + ": " + action + (renamed ? " (as " + plan.serverName() + ")" : ""));
    plan.warnings().forEach(warning -> out().println("  " + warning));
    if (dryRun) {
      plan.obstacle().ifPresent(obstacle -> out().println("  " + obstacle));
    }
  }
}
