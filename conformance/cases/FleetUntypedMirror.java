package cases;

import dev.twofold.annotations.Context;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.Json;
import dev.twofold.annotations.WhenAny;
import java.util.Map;

@FromCategory({"truck", "trailer"})
public class FleetUntypedMirror {
  private int copied;
  private int dropped;

  @WhenAny
  void mirror(Json body, Context context) {
    if (context.eventType().endsWith("Ping")) {
      dropped++;
      return;
    }
    String origin = context.sequenceNumber() + "@" + context.streamId();
    context.emit(
        "mirror_" + context.category(), context.eventType(), body, Map.of("origin", origin));
    copied++;
  }
}
