package shop.app;

import com.fasterxml.jackson.annotation.JsonProperty;
import lombok.Data;

@Data
public class Returned {
  @JsonProperty("kg")
  private int weight;
}
