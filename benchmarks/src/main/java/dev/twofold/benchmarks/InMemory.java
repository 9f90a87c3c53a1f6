package dev.twofold.benchmarks;

import com.fasterxml.jackson.databind.ObjectWriter;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.MemoryEvents;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Replays from memory into memory. */
final class InMemory {
  private static final int ROUNDS = 5;

  private InMemory() {}

  static Row againstAxon(Bench bench) throws Exception {
    List<SourceEvent> events = bench.workload(1_000_000).inMemory();
    return Times.best(5, replay(Cart.class, events), AxonReplay.fastest(events))
        .against("Replay into memory", "Axon 4.13's faster processor")
        .atLeast(6);
  }

  static Row againstJackson(Bench bench) throws Exception {
    return carts("Replay into memory", bench.workload(1_000_000)).atLeast(2.5);
  }

  static Row oneHotKey(Bench bench) throws Exception {
    return carts("One hot key", new Workload(bench.scaled(1_000_000), 1));
  }

  static Row largeBodies(Bench bench) throws Exception {
    return carts("3,000 bodies of 100 KB", new Workload(bench.scaled(3000), 100, 100_000, 100));
  }

  static Row mostlyUnhandled(Bench bench) throws Exception {
    return carts(
        "95% unhandled", new Workload(bench.scaled(1_000_000), bench.scaled(50_000), 0, 5));
  }

  private static Row carts(String path, Workload workload) throws Exception {
    List<SourceEvent> events = workload.inMemory();
    return Times.best(ROUNDS, replay(Cart.class, events), () -> JacksonLoop.carts(events))
        .against(path, JacksonLoop.NAME);
  }

  static Row oneState(Bench bench) throws Exception {
    List<SourceEvent> events = bench.workload(1_000_000).inMemory();
    return Times.best(
            ROUNDS,
            replay(Folds.Revenue.class, events),
            () ->
                JacksonLoop.fold(
                    events, event -> "", Folds.Revenue::new, ItemAdded.class, Folds.Revenue::on))
        .against("One global state", JacksonLoop.NAME);
  }

  static Row largeMap(Bench bench) throws Exception {
    List<SourceEvent> events = bench.workload(1_000_000).inMemory();
    return Times.best(
            ROUNDS,
            replay(Folds.Stock.class, events),
            () ->
                JacksonLoop.fold(
                    events, event -> "", Folds.Stock::new, ItemAdded.class, Folds.Stock::on))
        .against("A state with a map of 100,000 keys", JacksonLoop.NAME);
  }

  static Row decimals(Bench bench) throws Exception {
    List<SourceEvent> events = bench.workload(1_000_000).inMemory();
    return Times.best(
            ROUNDS,
            replay(Folds.Tax.class, events),
            () ->
                JacksonLoop.fold(
                    events,
                    SourceEvent::streamId,
                    Folds.Tax::new,
                    Folds.Priced.class,
                    Folds.Tax::on))
        .against("Decimals", JacksonLoop.NAME);
  }

  static Row router(Bench bench) throws Exception {
    List<SourceEvent> events = bench.workload(500_000).inMemory();
    MemoryEvents source = MemoryEvents.of(events);
    return Times.best(5, () -> route(source), () -> routeWithJackson(events))
        .against("500,000 events that each emit one", JacksonLoop.NAME);
  }

  private static Run route(MemoryEvents source) {
    try (Twofold twofold =
        Twofold.builder().source(source).projection(Folds.Router.class).build()) {
      long start = System.nanoTime();
      String name = twofold.rebuild().get(0).projection();
      return emitted(Run.since(start), twofold.json(name).emitted(0, Integer.MAX_VALUE));
    }
  }

  private static Run routeWithJackson(List<SourceEvent> events) throws IOException {
    ObjectWriter bodies = JacksonLoop.MAPPER.writerFor(Folds.Sold.class);
    long start = System.nanoTime();
    List<EmittedEvent> emitted = new ArrayList<>();
    for (SourceEvent event : events) {
      ItemAdded item = JacksonLoop.ITEMS.readValue(event.body());
      String body = bodies.writeValueAsString(new Folds.Sold(event.streamId(), item.quantity()));
      emitted.add(new EmittedEvent("sales-" + item.sku(), "Sold", body, null));
    }
    return emitted(Run.since(start), emitted);
  }

  private static Run emitted(Duration time, List<EmittedEvent> events) {
    return Run.of(time, Map.of("emitted", events));
  }

  private static Run.Side replay(Class<?> projection, List<SourceEvent> events) {
    MemoryEvents source = MemoryEvents.of(events);
    return () -> Run.rebuild(projection, Twofold.builder().source(source));
  }
}
