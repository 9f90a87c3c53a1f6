package cases;

import dev.twofold.annotations.Context;
import dev.twofold.annotations.ForEachStream;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.Shared;
import dev.twofold.annotations.When;
import dev.twofold.annotations.WhenCreated;
import java.util.Objects;

@FromCategory("dock")
@ForEachStream
public class BikeDocksSharedTotal {
  record BikesReturned(Integer count) {}

  record BikesTaken(Integer count) {}

  static class Network {
    int docks;
    int bikes;
    String lastChanged;
  }

  private int bikes;
  private int ordinal;
  private int sharePercent;

  @WhenCreated
  void opened(@Shared Network network) {
    ordinal = ++network.docks;
  }

  @When
  void on(BikesReturned event, @Shared Network network, Context context) {
    move(Objects.requireNonNullElse(event.count(), 1), network, context);
  }

  @When
  void on(BikesTaken event, @Shared Network network, Context context) {
    move(-Math.min(Objects.requireNonNullElse(event.count(), 1), bikes), network, context);
  }

  private void move(int delta, Network network, Context context) {
    bikes += delta;
    network.bikes += delta;
    network.lastChanged = context.streamId();
    sharePercent = network.bikes == 0 ? 0 : bikes * 100 / network.bikes;
  }
}
