package dev.twofold.benchmarks;

import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.standin.KurrentStandIn;
import io.kurrent.dbclient.KurrentDBClient;
import java.sql.PreparedStatement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/**
 * Times each event from its append to its commit in PostgreSQL. The two sides follow a server each,
 * and take turns of one second, so that both meet the same disk.
 */
final class Live {
  private static final int EVENTS_PER_SECOND = 200;

  /** Up to about 15,000 commits the JIT compiler is busy, and its pauses would be the tail. */
  private static final int WARM_UP_EVENTS = 25_000;

  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final KurrentStandIn server;
  private final BlockingQueue<Long> commitTimes = new LinkedBlockingQueue<>();
  private final List<Duration> delays = new ArrayList<>();

  private Live(KurrentStandIn server) {
    this.server = server;
  }

  static List<Row> delays(Bench bench) throws Exception {
    return Bench.onPostgres(url -> {
      try (KurrentStandIn ourServer = new KurrentStandIn();
          KurrentStandIn theirServer = new KurrentStandIn()) {
        Live ours = new Live(ourServer);
        Live theirs = new Live(theirServer);
        follow(bench, url, ours, theirs);
        return List.of(
            percentile(50, "median", ours, theirs),
            percentile(99, "99th percentile", ours, theirs));
      }
    });
  }

  private static void follow(Bench bench, String url, Live ours, Live theirs) throws Exception {
    try (Twofold twofold =
            Twofold.builder()
                .projection(Cart.class)
                .kurrentDb(ours.server.connectionString())
                .database(url)
                .onCommit(commit -> ours.committed(commit.changed().size()))
                .build()
                .start();
        Handle sql = Jdbi.open(url);
        PreparedStatement upsert = sql.getConnection().prepareStatement(Upserts.STATEMENT)) {
      twofold.awaitCaughtUp(PATIENCE);
      Upserts.createTable(sql);
      KurrentDBClient client =
          OverGrpc.subscribe(
              theirs.server,
              event -> {
                Upserts.bind(upsert, event.getStreamId(), event.getEventData());
                upsert.executeUpdate();
                theirs.committed(1);
              });
      takeTurns(bench, List.of(ours, theirs));
      client.shutdown().join();
      Times.requireSame(Run.of(Duration.ZERO, twofold, Cart.class).states(), Upserts.carts(sql));
    }
  }

  private static void takeTurns(Bench bench, List<Live> sides) throws InterruptedException {
    for (Live side : sides) {
      for (SourceEvent event : new Workload(bench.scaled(WARM_UP_EVENTS), 1000).inMemory()) {
        side.server.append(event.streamId(), event.eventType(), event.bodyText());
        side.commitTimes.take();
      }
    }
    // A turn has no cart twice, so a commit writes as many rows as it has events.
    List<SourceEvent> turn = new Workload(bench.scaled(EVENTS_PER_SECOND), 1).inMemory();
    for (int round = 0; round < bench.scaled(10); round++) {
      for (Live side : sides) {
        side.pace(turn, round * turn.size());
      }
    }
  }

  private void pace(List<SourceEvent> events, int firstCart) throws InterruptedException {
    long[] appended = new long[events.size()];
    long start = System.nanoTime();
    for (int i = 0; i < appended.length; i++) {
      long due = start + i * TimeUnit.SECONDS.toNanos(1) / EVENTS_PER_SECOND;
      while (System.nanoTime() < due) {
        LockSupport.parkNanos(due - System.nanoTime());
      }
      appended[i] = System.nanoTime();
      server.append("cart-" + (firstCart + i), "ItemAdded", events.get(i).bodyText());
    }
    for (long time : appended) {
      delays.add(Duration.ofNanos(commitTimes.take() - time));
    }
  }

  private void committed(int events) {
    commitTimes.addAll(Collections.nCopies(events, System.nanoTime()));
  }

  private static Row percentile(int percent, String name, Live ours, Live theirs) {
    return new Times(ours.percentile(percent), theirs.percentile(percent))
        .against(
            "Live at 200 events a second, append to commit, " + name,
            "A bare subscription with one upsert")
        .atMost(1.5);
  }

  private Duration percentile(int percent) {
    return delays.stream().sorted().toList().get(delays.size() * percent / 100);
  }
}
