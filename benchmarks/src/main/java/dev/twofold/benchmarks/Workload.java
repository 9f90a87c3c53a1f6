package dev.twofold.benchmarks;

import dev.twofold.runtime.model.SourceEvent;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * Seeded events, spread at random over carts.
 *
 * @param padding how many bytes a body has beyond its usual 150
 * @param handledPercent how many of the events are {@link ItemAdded}
 */
record Workload(int events, int carts, int padding, int handledPercent) {
  Workload(int events, int carts) {
    this(events, carts, 0, 100);
  }

  void forEach(Consumer<SourceEvent> action) {
    SplittableRandom random = new SplittableRandom(1);
    int[] numbers = new int[carts];
    String description = "Wireless controller, midnight blue" + "x".repeat(padding);
    for (int i = 0; i < events; i++) {
      int cart = random.nextInt(carts);
      String body =
          "{\"cartId\":\"cart-"
              + cart
              + "\",\"sku\":\"SKU-"
              + random.nextInt(100_000)
              + "\",\"description\":\""
              + description
              + "\",\"quantity\":"
              + random.nextInt(1, 6)
              + ",\"priceCents\":"
              + random.nextInt(100, 50_000)
              + ",\"currency\":\"USD\",\"gift\":"
              + random.nextBoolean()
              + "}";
      String type = random.nextInt(100) < handledPercent ? "ItemAdded" : "ItemViewed";
      action.accept(SourceEvent.of("cart-" + cart, type, numbers[cart]++, body));
    }
  }

  List<SourceEvent> inMemory() {
    List<SourceEvent> all = new ArrayList<>(events);
    forEach(all::add);
    return all;
  }

  Path writeLines(Path file) throws IOException {
    return write(file, "", "\n", "\n");
  }

  Path writeArray(Path file) throws IOException {
    return write(file, "[", ",\n", "]\n");
  }

  private Path write(Path file, String start, String separator, String end) throws IOException {
    try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
      AtomicReference<String> before = new AtomicReference<>(start);
      forEach(event ->
          out.print(
              before.getAndSet(separator)
                  + "{\"streamId\":\""
                  + event.streamId()
                  + "\",\"eventType\":\""
                  + event.eventType()
                  + "\",\"data\":"
                  + event.bodyText()
                  + "}"));
      out.print(end);
      if (out.checkError()) {
        throw new IOException("Cannot write " + file);
      }
    }
    return file;
  }
}
