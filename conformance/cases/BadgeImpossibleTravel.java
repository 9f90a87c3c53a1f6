package cases;

import dev.twofold.annotations.Context;
import dev.twofold.annotations.ForEachStream;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.When;
import java.time.Duration;
import java.time.OffsetDateTime;

@FromCategory("badge")
@ForEachStream
public class BadgeImpossibleTravel {
  private static final long SHORTEST_TRIP_MILLIS = Duration.ofMinutes(5).toMillis();

  record BadgeSwiped(String site, OffsetDateTime at) {}

  record ImpossibleTravel(String badge, String from, String to, long seconds) {}

  private String lastSite;
  private Long lastAtMillis;
  private int alerts;

  @When
  void on(BadgeSwiped swipe, Context context) {
    long at = swipe.at().toInstant().toEpochMilli();
    if (lastAtMillis != null && at < lastAtMillis) {
      return;
    }
    if (lastSite != null && !lastSite.equals(swipe.site())) {
      long elapsed = at - lastAtMillis;
      if (elapsed < SHORTEST_TRIP_MILLIS) {
        alerts++;
        context.emit(
            "security_alerts",
            new ImpossibleTravel(context.id(), lastSite, swipe.site(), elapsed / 1000));
      }
    }
    lastSite = swipe.site();
    lastAtMillis = at;
  }
}
