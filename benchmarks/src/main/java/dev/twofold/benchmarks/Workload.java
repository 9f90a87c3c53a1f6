package dev.twofold.benchmarks;

import dev.twofold.runtime.model.SourceEvent;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Seeded events of about 150 bytes, spread at random over carts. */
record Workload(int events, int carts) {
  void forEach(Consumer<SourceEvent> action) {
    SplittableRandom random = new SplittableRandom(1);
    int[] numbers = new int[carts];
    for (int i = 0; i < events; i++) {
      int cart = random.nextInt(carts);
      String body =
          "{\"cartId\":\"cart-"
              + cart
              + "\",\"sku\":\"SKU-"
              + random.nextInt(10_000, 100_000)
              + "\",\"description\":\"Wireless controller, midnight blue\",\"quantity\":"
              + random.nextInt(1, 6)
              + ",\"priceCents\":"
              + random.nextInt(100, 50_000)
              + ",\"currency\":\"USD\",\"gift\":"
              + random.nextBoolean()
              + "}";
      action.accept(SourceEvent.of("cart-" + cart, "ItemAdded", numbers[cart]++, body));
    }
  }

  List<SourceEvent> inMemory() {
    List<SourceEvent> all = new ArrayList<>(events);
    forEach(all::add);
    return all;
  }

  Path writeLines(Path file) throws IOException {
    try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
      forEach(
          event ->
              out.println(
                  "{\"streamId\":\""
                      + event.streamId()
                      + "\",\"eventType\":\""
                      + event.eventType()
                      + "\",\"data\":"
                      + event.bodyText()
                      + "}"));
      if (out.checkError()) {
        throw new IOException("Cannot write " + file);
      }
    }
    return file;
  }
}
