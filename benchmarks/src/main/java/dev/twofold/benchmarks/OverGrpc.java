package dev.twofold.benchmarks;

import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.standin.KurrentStandIn;
import io.kurrent.dbclient.KurrentDBClient;
import io.kurrent.dbclient.KurrentDBConnectionString;
import io.kurrent.dbclient.RecordedEvent;
import io.kurrent.dbclient.ResolvedEvent;
import io.kurrent.dbclient.SubscribeToAllOptions;
import io.kurrent.dbclient.Subscription;
import io.kurrent.dbclient.SubscriptionListener;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** Reads through KurrentDB's client from the stand-in, which runs in this process. */
final class OverGrpc {
  private OverGrpc() {}

  /** What a subscriber does with an event. */
  @FunctionalInterface
  interface Listener {
    void accept(RecordedEvent event) throws IOException, SQLException;
  }

  static KurrentStandIn serve(List<SourceEvent> events) {
    KurrentStandIn server = new KurrentStandIn();
    events.forEach(server::append);
    return server;
  }

  /** Returns a client that has subscribed to everything. */
  static KurrentDBClient subscribe(KurrentStandIn server, Listener listener) {
    KurrentDBClient client =
        KurrentDBClient.create(KurrentDBConnectionString.parseOrThrow(server.connectionString()));
    client
        .subscribeToAll(
            new SubscriptionListener() {
              @Override
              public void onEvent(Subscription subscription, ResolvedEvent resolved) {
                try {
                  listener.accept(resolved.getOriginalEvent());
                } catch (IOException | SQLException e) {
                  throw new IllegalStateException(e);
                }
              }
            },
            SubscribeToAllOptions.get().fromStart())
        .join();
    return client;
  }

  static Row catchUp(Bench bench) throws Exception {
    List<SourceEvent> events = bench.workload(1_000_000).inMemory();
    Run expected = JacksonLoop.carts(events);
    try (KurrentStandIn server = serve(events)) {
      return Bench.onPostgres(url ->
              Times.best(
                  3,
                  () ->
                      Run.rebuild(
                          Cart.class,
                          Twofold.builder().kurrentDb(server.connectionString()).database(url)),
                  () -> new Run(receive(server, events.size()), expected.states())))
          .against("Catch-up over gRPC into PostgreSQL", "`subscribeToAll`, doing nothing")
          .atLeast(0.9);
    }
  }

  private static Duration receive(KurrentStandIn server, int events) throws InterruptedException {
    CountDownLatch remaining = new CountDownLatch(events);
    long start = System.nanoTime();
    KurrentDBClient client = subscribe(server, event -> remaining.countDown());
    remaining.await();
    Duration time = Run.since(start);
    client.shutdown().join();
    return time;
  }
}
