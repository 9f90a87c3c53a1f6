package dev.twofold.benchmarks;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.twofold.runtime.model.SourceEvent;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** What a careful programmer would write to fold events in memory without a framework. */
final class JacksonLoop {
  static final String NAME = "Jackson `ObjectReader` loop";
  static final ObjectMapper MAPPER =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
  static final ObjectReader ITEMS = MAPPER.readerFor(ItemAdded.class);

  private JacksonLoop() {}

  static Run carts(List<SourceEvent> events) throws IOException {
    return fold(events, SourceEvent::streamId, Cart::new, ItemAdded.class, Cart::on);
  }

  static <S, E> Run fold(
      List<SourceEvent> events,
      Function<SourceEvent, String> key,
      Supplier<S> initial,
      Class<E> body,
      BiConsumer<S, E> handler)
      throws IOException {
    ObjectReader bodies = MAPPER.readerFor(body);
    Function<String, S> create = _ -> initial.get();
    long start = System.nanoTime();
    Map<String, S> states = new HashMap<>();
    for (SourceEvent event : events) {
      if (isHandled(event.streamId(), event.eventType())) {
        handler.accept(
            states.computeIfAbsent(key.apply(event), create), bodies.readValue(event.body()));
      }
    }
    return Run.of(Run.since(start), states);
  }

  static boolean isHandled(String stream, String type) {
    return type.equals("ItemAdded") && stream.startsWith("cart-");
  }
}
