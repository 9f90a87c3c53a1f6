package dev.twofold.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.kafka.broker.Broker;
import dev.twofold.runtime.internal.sql.SqlStore;
import dev.twofold.runtime.internal.store.Changes;
import dev.twofold.runtime.internal.store.Claims;
import dev.twofold.runtime.internal.store.ConflictException;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.ProjectionFailedException;
import dev.twofold.runtime.model.Role;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.NewPartitions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Several workers in one process. */
class WorkersTest extends Cluster {
  private static Accounts counting(AtomicInteger handled) {
    return accounts().with(a -> a.hook = (event, effects) -> handled.incrementAndGet());
  }

  private List<Twofold> startTwo(Twofold.Builder one, Twofold.Builder other) {
    List<Twofold> workers = List.of(open(one).start(), open(other).start());
    Fixtures.await().until(() -> claims() == 2);
    return workers;
  }

  @Test
  void workersShareThePartitionsAndMirrorTheirOffsets() {
    AtomicInteger first = new AtomicInteger();
    AtomicInteger second = new AtomicInteger();
    write(3000);
    List<Twofold> workers = startTwo(worker(counting(first)), worker(counting(second)));
    write(3000);
    assertExact(workers.get(0));
    assertThat(List.of(first.get(), second.get())).allMatch(handled -> handled > 0);
    assertThat(Fixtures.status(workers.get(0), Role.LIVE).running()).isTrue();
    Fixtures.await().until(() -> mirrored() == written.size());

    workers.get(1).close();
    write(3000);
    assertExact(workers.get(0));
  }

  private long mirrored() {
    return Broker.get(broker.admin().listGroups().all()).stream()
        .map(GroupListing::groupId)
        .filter(group -> group.startsWith("twofold.accounts."))
        .flatMap(group ->
            Broker.get(
                broker.admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
                .entrySet()
                .stream())
        .filter(entry -> entry.getKey().topic().equals(topic))
        .mapToLong(entry -> entry.getValue().offset())
        .sum();
  }

  @Test
  void aWorkerThatLostAPartitionCannotCommit() {
    open(worker(accounts())).run();
    try (SqlStore store = SqlStore.open(url)) {
      Claims claims = store.claims().orElseThrow();
      Generation live = store.live("accounts").orElseThrow();
      try (Claims.Claim stale = claims.claim(live, Set.of(0, 1), null);
          Claims.Claim next = claims.claim(live, Set.of(1), null);
          Store.Transaction batch = stale.begin(stale.generation())) {
        assertThatThrownBy(() -> batch.commit(Changes.of(live.ledger())))
            .isInstanceOf(ConflictException.class);
        assertThat(next.isHeld()).isTrue();
      }
    }
  }

  @Test
  void theNextOwnerEndsATransactionThatAFrozenWorkerLeftOpen() {
    Twofold next = open(worker(accounts()));
    next.run();
    write(100);
    try (SqlStore store = SqlStore.open(url);
        Claims.Claim frozen =
            store
                .claims()
                .orElseThrow()
                .claim(store.live("accounts").orElseThrow(), Set.of(0), null);
        Store.Transaction batch = frozen.begin(frozen.generation())) {
      batch.sql().execute("update twofold_generations set revision = revision");
      next.run();
    }
    assertExact(next);
  }

  @Test
  void keysThatCrossPartitionsRunOnOneWorkerWithAStandby() {
    Supplier<Accounts> global = () -> accounts().with(a -> a.shared = true);
    write(2000);
    Twofold active = open(worker(global.get())).start();
    assertExact(active);
    Twofold standby = open(worker(global.get())).start();
    write(2000);
    assertExact(standby);
    assertThat(claims()).isEqualTo(1);
    assertThat(standby.operations("accounts").workers().orElseThrow().oneActiveBecause())
        .contains("it has shared state");
    active.close();
    write(2000);
    assertExact(standby);
  }

  @ParameterizedTest
  @CsvSource({"Added, Added, 5", "Added, Closed,", "Closed, Added, 2"})
  void aStreamInASecondPartitionStopsWithAMessage(String first, String second, Long total) {
    Twofold twofold = open(worker(accounts()));
    write(0, "a", first, 1);
    twofold.run();
    write(5, "a", second, 2);
    assertThatThrownBy(twofold::run)
        .isInstanceOf(ProjectionFailedException.class)
        .hasMessageContaining("topic partitions 0 and 5");

    open(worker(accounts()).source(source().oneWorker().build())).rebuild();
    assertThat(table().get("account-a")).isEqualTo(total);
    write(3, "a", "Added", 0);
    twofold.run();
    assertThat(table().get("account-a")).isEqualTo(total == null ? 0 : total * 3);
  }

  @Test
  void twoWorkersCannotBothCreateAStream() {
    List<Twofold> workers = startTwo(worker(accounts()), worker(accounts()));
    broker.send(
        IntStream.range(0, 6)
            .mapToObj(
                p -> broker.record(topic, p, "account-a", Fixtures.amount(1), "eventType", "Added"))
            .toList());
    workers.forEach(worker ->
        assertThatThrownBy(worker::awaitStop)
            .hasMessageContaining("has events in topic partitions"));
    assertThat(table()).isEqualTo(Map.of("account-a", 1L));
  }

  @Test
  void addedPartitionsAreRead() {
    Twofold twofold = open(worker(accounts())).start();
    Fixtures.await().until(() -> claims() == 1);
    Broker.get(broker.admin().createPartitions(Map.of(topic, NewPartitions.increaseTo(7))).all());
    write(6, "new", "Added", 4);
    Fixtures.await().until(() -> table().equals(Map.of("account-new", 4L)));
    assertThat(twofold.operations("accounts").lag()).isZero();
  }

  @Test
  void skippingAFaultKeepsWhatOtherWorkersCommittedSince() {
    List<Twofold> workers = startTwo(worker(accounts()), worker(accounts()));
    write(2, "bad", "Failed", 1);
    write(3000);
    workers.forEach(
        worker -> assertThatThrownBy(worker::awaitStop).hasMessageContaining("overdrawn"));
    workers.get(0).operations("accounts").skipFailedEvent();
    assertExact(workers.get(0).start());
  }

  @Test
  void parkedEventsAreRetriedBesideRunningWorkers() {
    Accounts projection = accounts();
    Twofold twofold =
        startTwo(
                worker(projection).parkFailures("accounts"),
                worker(projection).parkFailures("accounts"))
            .get(0);
    IntStream.range(0, 6).forEach(p -> write(p, "p" + p, "Failed", 1));
    write(0, "p0", "Added", 1);
    twofold.awaitCaughtUp(Fixtures.PATIENCE);
    assertThat(twofold.operations("accounts").parked(0, 99)).hasSize(7);
    projection.mended = true;
    assertThat(twofold.operations("accounts").retryParked("account-p0")).isEqualTo(2);
    write(0, "p0", "Added", 1);
    twofold.awaitCaughtUp(Fixtures.PATIENCE);
    assertThat(table()).isEqualTo(Map.of("account-p0", 13L));
  }

  @Test
  void runningWorkersShareARebuildAndReadersNeverGoBack() {
    write(3000);
    AtomicInteger helped = new AtomicInteger();
    Twofold follower =
        open(worker(accounts())
                .onProgress(p -> helped.addAndGet(p.rebuilding() && p.handled() > 0 ? 1 : 0)))
            .start();
    assertExact(follower);
    long before = Fixtures.status(follower, Role.LIVE).generation();
    Twofold rebuilder =
        open(
            worker(
                accounts()
                    .with(a ->
                        a.hook =
                            (event, effects) -> {
                              if (helped.get() == 0) {
                                Fixtures.await().until(() -> helped.get() > 0);
                              }
                            })));
    CompletableFuture<?> rebuild = CompletableFuture.runAsync(rebuilder::rebuild);
    for (Position seen = Position.START; !rebuild.isDone(); ) {
      write(50);
      Position now = Fixtures.status(follower, Role.LIVE).position();
      assertThat(now).isGreaterThanOrEqualTo(seen);
      seen = now;
    }
    rebuild.join();
    assertThat(Fixtures.status(follower, Role.PREVIOUS).generation()).isEqualTo(before);
    write(500);
    assertExact(follower);
  }

  @Test
  void changedLogicIsRebuiltBesideTheOldWorkers() {
    write(2000);
    assertExact(open(worker(accounts())).start());
    Twofold next = open(worker(accounts().with(a -> a.fingerprint = "v2"))).start();
    write(2000);
    assertExact(next);
    assertThat(Fixtures.status(next, Role.LIVE).fingerprint()).isEqualTo("v2");
  }

  @Test
  void sqliteIsAStoreToo(@TempDir Path folder) {
    url = "jdbc:sqlite:" + folder.resolve("store.db");
    write(2000);
    try (Twofold twofold = worker(accounts()).build()) {
      twofold.run();
      write(2000);
      twofold.rebuild();
      assertExact(twofold);
    }
  }
}
