package dev.twofold.benchmarks;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** A whole program that folds a JSON Lines file, and prints what {@code twofold --json} does. */
public final class JacksonProgram {
  static final String NAME = "Jackson `MappingIterator` program";

  record Line(String streamId, String eventType, ItemAdded data) {}

  private JacksonProgram() {}

  /** Takes the file. */
  public static void main(String[] arguments) throws IOException {
    ObjectMapper mapper =
        new ObjectMapper().setVisibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY);
    Map<String, Cart> carts = new HashMap<>();
    try (MappingIterator<Line> lines =
        mapper.readerFor(Line.class).readValues(new File(arguments[0]))) {
      while (lines.hasNextValue()) {
        Line line = lines.nextValue();
        if (line.eventType().equals("ItemAdded") && line.streamId().startsWith("cart-")) {
          carts.computeIfAbsent(line.streamId(), stream -> new Cart()).on(line.data());
        }
      }
    }
    mapper.writeValue(System.out, Map.of("cart", Map.of("states", carts)));
  }
}
