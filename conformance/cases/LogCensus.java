package cases;

import dev.twofold.annotations.Context;
import dev.twofold.annotations.FromAll;
import dev.twofold.annotations.When;
import dev.twofold.annotations.WhenAny;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

@FromAll
public class LogCensus {
  record Position(String stream, long number) {}

  private final Set<String> categories = new LinkedHashSet<>();
  private final Map<String, Integer> byType = new HashMap<>();
  private int heartbeats;
  private Position lastSeen;

  @When("Heartbeat")
  void heartbeat() {
    heartbeats++;
  }

  @WhenAny
  void count(Context context) {
    categories.add(context.category());
    byType.merge(context.eventType(), 1, Integer::sum);
    lastSeen = new Position(context.streamId(), context.sequenceNumber());
  }
}
