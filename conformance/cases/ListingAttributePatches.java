package cases;

import dev.twofold.annotations.ForEachStream;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.When;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

@FromCategory("listing")
@ForEachStream
public class ListingAttributePatches {
  record AttributesPatched(Map<String, String> set) {}

  private Map<String, String> attributes = new HashMap<>();
  private Map<String, String> previous = new HashMap<>();
  private int changes;

  @When
  void on(AttributesPatched patch) {
    previous = new HashMap<>(attributes);
    if (patch.set() == null) {
      return;
    }
    for (Map.Entry<String, String> entry : patch.set().entrySet()) {
      String value = entry.getValue();
      String before =
          value == null ? attributes.remove(entry.getKey()) : attributes.put(entry.getKey(), value);
      if (!Objects.equals(before, value)) {
        changes++;
      }
    }
  }

  @When("PatchUndone")
  void undo() {
    attributes = new HashMap<>(previous);
  }
}
