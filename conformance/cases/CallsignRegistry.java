package cases;

import dev.twofold.annotations.Context;
import dev.twofold.annotations.FromStream;
import dev.twofold.annotations.When;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

@FromStream("$ce-pilot")
public class CallsignRegistry {
  record CallsignClaimed(String callsign) {}

  record CallsignReleased(String callsign) {}

  record CallsignClashed(String key, String owner, String challenger) {}

  private final Map<String, String> owners = new HashMap<>();
  private int size;

  @When
  void on(CallsignClaimed claim, Context context) {
    String key = keyOf(claim.callsign());
    if (key.isEmpty()) {
      context.linkTo("callsign_rejects");
      return;
    }
    String owner = owners.putIfAbsent(key, context.streamId());
    if (owner != null && !owner.equals(context.streamId())) {
      context.emit("callsign_clashes", new CallsignClashed(key, owner, context.streamId()));
    }
    size = owners.size();
  }

  @When
  void on(CallsignReleased release, Context context) {
    owners.remove(keyOf(release.callsign()), context.streamId());
    size = owners.size();
  }

  private static String keyOf(String callsign) {
    return callsign == null ? "" : callsign.trim().toLowerCase(Locale.ROOT);
  }
}
