package cases;

import dev.twofold.annotations.Context;
import dev.twofold.annotations.ForEachStream;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.When;
import java.util.ArrayDeque;
import java.util.Deque;

@FromCategory("freezer")
@ForEachStream
public class FreezerRollingMean {
  private static final int WINDOW_SIZE = 3;
  private static final double WARMEST_SAFE_MEAN = -15;

  record TemperatureSampled(Double celsius) {}

  record Alarm(double mean, Deque<Double> window) {}

  private final Deque<Double> window = new ArrayDeque<>();
  private Double mean;
  private Double coldest;
  private boolean alarmed;

  @When
  void on(TemperatureSampled sample, Context context) {
    if (sample.celsius() == null) {
      return;
    }
    double reading = sample.celsius();
    window.addLast(reading);
    if (window.size() > WINDOW_SIZE) {
      window.removeFirst();
    }
    double sum = 0;
    for (double each : window) {
      sum += each;
    }
    mean = sum / window.size();
    coldest = coldest == null ? reading : Math.min(coldest, reading);

    boolean warm = window.size() == WINDOW_SIZE && mean > WARMEST_SAFE_MEAN;
    if (warm != alarmed) {
      alarmed = warm;
      context.emit(
          "alarm_" + context.streamId(),
          warm ? "AlarmRaised" : "AlarmCleared",
          new Alarm(mean, window));
    }
  }
}
