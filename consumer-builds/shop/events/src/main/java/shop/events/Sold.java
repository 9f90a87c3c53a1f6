package shop.events;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;

/** An event from another module, with logic that the script must take from its bytecode. */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record Sold(int unitCount) {
  public int weight() {
    return unitCount * 10;
  }
}
