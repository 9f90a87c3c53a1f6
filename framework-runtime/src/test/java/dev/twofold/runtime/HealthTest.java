package dev.twofold.runtime;

import static dev.twofold.runtime.BadDayContract.awaitCondition;
import static dev.twofold.runtime.Fixtures.PATIENCE;
import static dev.twofold.runtime.Fixtures.amount;
import static dev.twofold.runtime.Fixtures.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.runtime.model.Condition;
import dev.twofold.runtime.standin.KurrentStandIn;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HealthTest extends StoreFixture {
  @Override
  Twofold.Builder onStore() {
    return Twofold.builder().stuckAfter(Duration.ofMillis(100));
  }

  @Test
  void namesAListenerThatHangs() {
    Semaphore allowed = new Semaphore(0);
    Twofold twofold =
        open(new Accounts(), b -> b.onCommit(commit -> allowed.acquireUninterruptibly())).start();
    try {
      add("a", 1);
      await()
          .untilAsserted(() ->
              assertThat(awaitCondition(twofold, Condition.STUCK).problem().orElseThrow())
                  .contains("A listener has not returned", "HealthTest.java:"));
    } finally {
      allowed.release();
    }
    awaitCondition(twofold, Condition.LIVE);
    twofold.stop();
    assertThat(twofold.operations("accounts").health().condition()).isEqualTo(Condition.STOPPED);
  }

  @Test
  void aClosedInstanceSaysSo() {
    Twofold twofold = open(new Accounts());
    twofold.close();

    assertThatThrownBy(twofold::start).hasMessageContaining("is closed");
    assertThatThrownBy(() -> twofold.awaitCaughtUp(PATIENCE)).hasMessageContaining("is closed");
  }

  @Test
  void aWaitEndsThoughTheSourceAlwaysStaysAhead() {
    Accounts chased = new Accounts();
    chased.hook =
        (event, effects) -> {
          add("a", 1);
          LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        };
    add("a", 1);
    Twofold twofold = open(chased, b -> b.maxBatchSize(1)).start();

    twofold.awaitCaughtUp(PATIENCE);
    assertThat(Fixtures.totals(twofold)).containsKey("account-a");
  }

  @Test
  void aListenersErrorStopsNeitherTheProjectionNorLaterListeners() {
    List<String> changed = new CopyOnWriteArrayList<>();
    add("a", 1);
    add("b", 1);

    open(
            new Accounts(),
            b ->
                b.maxBatchSize(1)
                    .onCommit(commit -> {
                      throw new NoClassDefFoundError("Mailer");
                    })
                    .onCommit(commit -> changed.addAll(commit.changed())))
        .run();
    assertThat(changed).containsExactly("account-a", "account-b");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStopThatInterruptsAHandlerIsNoFaultOfItsEvent(boolean handlerThrows) {
    Semaphore entered = new Semaphore(0);
    Accounts sleepy = new Accounts();
    sleepy.hook =
        (event, effects) -> {
          try {
            entered.release();
            Thread.sleep(PATIENCE.toMillis());
          } catch (InterruptedException e) {
            if (handlerThrows) {
              throw new IllegalStateException(e);
            }
          }
        };
    add("a", 1);
    Twofold twofold = open(sleepy, b -> b.parkFailures("accounts")).start();
    entered.acquireUninterruptibly();

    twofold.stop();
    assertThat(twofold.operations("accounts").health().condition()).isEqualTo(Condition.STOPPED);
    assertThat(twofold.operations("accounts").parked(0, 10)).isEmpty();
  }

  @Test
  void waitsWhileTheServerIsDownAndLeavesNoClientBehind() {
    List<Thread> earlier = clientThreads();
    try (KurrentStandIn server = new KurrentStandIn();
        Twofold twofold =
            Twofold.builder()
                .projection(new Accounts())
                .kurrentDb(server.connectionString() + "&maxDiscoverAttempts=1&discoveryInterval=1")
                .build()
                .start()) {
      twofold.awaitPosition(server.append("account-a", "Added", amount(1)), PATIENCE);
      server.close();
      assertThat(awaitCondition(twofold, Condition.WAITING).problem().orElseThrow())
          .contains("KurrentDB at");
      server.start();
      awaitCondition(twofold, Condition.LIVE);
    }
    await().untilAsserted(() -> assertThat(earlier).containsAll(clientThreads()));
  }

  /**
   * A client that was shut down leaves its loop, and its idle thread ends at a later collection.
   */
  private static List<Thread> clientThreads() {
    return Thread.getAllStackTraces().entrySet().stream()
        .filter(each -> Arrays.toString(each.getValue()).contains("ConnectionService.run"))
        .map(Map.Entry::getKey)
        .toList();
  }
}
