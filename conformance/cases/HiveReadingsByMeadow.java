package cases;

import dev.twofold.annotations.Context;
import dev.twofold.annotations.ForEachStream;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.When;
import java.util.Map;

@FromCategory("hive")
@ForEachStream
public class HiveReadingsByMeadow {
  record Location(String meadow) {}

  record HivePlaced(Location location) {}

  record HiveWeighed(double kg) {}

  private String meadow;
  private int unplaced;

  @When
  void on(HivePlaced event) {
    meadow = event.location().meadow();
  }

  @When("HiveRetired")
  void retired() {
    meadow = null;
  }

  @When
  void on(HiveWeighed event, Context context) {
    if (meadow == null) {
      unplaced++;
    } else {
      context.linkTo(
          "meadow-" + meadow,
          Map.of("hive", context.streamId(), "band", event.kg() >= 40 ? "heavy" : "light"));
    }
  }
}
