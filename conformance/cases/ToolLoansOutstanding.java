package cases;

import dev.twofold.annotations.FilterBy;
import dev.twofold.annotations.ForEachStream;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.OutputState;
import dev.twofold.annotations.TransformBy;
import dev.twofold.annotations.When;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

@FromCategory("borrower")
@ForEachStream
@OutputState
public class ToolLoansOutstanding {
  private static final long FINE_PER_DAY = 75;
  private static final long HIGHEST_FINE = 1000;

  record BorrowerJoined(String name) {}

  record ToolLent(String tool) {}

  record ToolReturned(String tool, int daysLate) {}

  record FinePaid(long cents) {}

  record Outstanding(String who, String holding, BigDecimal owes) {}

  private String name;
  private final List<String> tools = new ArrayList<>();
  private long finesCents;

  @When
  void on(BorrowerJoined event) {
    name = event.name();
  }

  @When
  void on(ToolLent event) {
    tools.add(event.tool());
  }

  @When
  void on(ToolReturned event) {
    if (tools.remove(event.tool())) {
      finesCents += Math.min(HIGHEST_FINE, FINE_PER_DAY * event.daysLate());
    }
  }

  @When
  void on(FinePaid event) {
    finesCents = Math.max(0, finesCents - event.cents());
  }

  @FilterBy
  boolean owesSomething() {
    return !tools.isEmpty() || finesCents > 0;
  }

  @TransformBy
  Outstanding summary() {
    return new Outstanding(
        name == null ? "unknown" : name,
        String.join(", ", tools),
        BigDecimal.valueOf(finesCents, 2));
  }
}
