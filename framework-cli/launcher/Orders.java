import dev.twofold.annotations.ForEachStream;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.When;

/** An everyday projection, whose trial run shows the JIT compiler which paths a replay takes. */
@FromCategory("order")
@ForEachStream
class Orders {
  record Placed(String item, int count, long cents) {}

  record Noted(String note, boolean urgent) {}

  private String item;
  private int count;
  private long cents;
  private boolean urgent;

  @When
  void on(Placed event) {
    item = event.item();
    count += event.count();
    cents += event.cents();
  }

  @When
  void on(Noted event) {
    urgent = event.urgent();
  }
}
