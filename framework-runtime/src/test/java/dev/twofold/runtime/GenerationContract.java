package dev.twofold.runtime;

import static dev.twofold.runtime.Fixtures.PATIENCE;
import static dev.twofold.runtime.Fixtures.amount;
import static dev.twofold.runtime.Fixtures.status;
import static dev.twofold.runtime.Fixtures.totals;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.ProjectionFailedException;
import dev.twofold.runtime.model.Role;
import dev.twofold.runtime.model.Status;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** What every store must do with rebuilds, versions and several writers. */
abstract class GenerationContract extends StoreFixture {
  private static Accounts version(String fingerprint) {
    return new Accounts().with(a -> a.fingerprint = fingerprint);
  }

  @Test
  void rebuildsByItselfWhenTheLogicChanges() {
    add("a", 1);
    events.append("account-a", "Extra", amount(2));
    open(new Accounts()).run();
    Twofold changed = open(version("v2").with(a -> a.any = true));
    changed.run();

    assertThat(totals(changed)).isEqualTo(Map.of("account-a", 5L));
    assertThat(status(changed, Role.PREVIOUS).fingerprint()).isEqualTo("v1");
  }

  @Test
  void holdsBackAGenerationThatHandledFewerEventsUntilItIsAskedFor() {
    add("a", 1);
    open(new Accounts()).run();
    Twofold renamed = open(version("v2").with(a -> a.types = Set.of("Deposited")));

    assertThatThrownBy(renamed::run)
        .hasMessageContainingAll("Added 0 instead of 1", "`twofold rebuild accounts`");
    assertThat(totals(renamed)).hasSize(1);
    renamed.rebuild();
    assertThat(totals(renamed)).isEmpty();
  }

  @Test
  void switchesBackAndStaysThere() {
    add("a", 1);
    Twofold old = open(new Accounts());
    old.run();
    add("a", 2);
    Twofold changed = open(version("v2"));
    changed.run();

    changed.operations("accounts").switchBack();
    assertThat(totals(old)).isEqualTo(Map.of("account-a", 1L));
    assertThatThrownBy(changed::run).hasMessageContaining("switched accounts back");
    assertThat(old.run().get(0).read()).isEqualTo(1);
    assertThat(totals(old)).isEqualTo(Map.of("account-a", 5L));
  }

  @Test
  void keepsOnlyTheLiveAndThePreviousGeneration() {
    add("a", 1);
    Twofold twofold = open(new Accounts());
    for (int i = 0; i < 4; i++) {
      twofold.rebuild();
    }
    assertThat(twofold.operations("accounts").status())
        .map(Status::role)
        .containsExactly(Role.PREVIOUS, Role.LIVE);
  }

  @Test
  void resumesAnInterruptedRebuildWhileReadersStayOnTheOldStates() {
    add("a", 1);
    open(new Accounts()).run();
    add("a", 2);
    events.append("account-a", "Failed", amount(3));
    Accounts accounts = new Accounts();
    Twofold twofold = open(accounts);
    assertThatThrownBy(twofold::rebuild).isInstanceOf(ProjectionFailedException.class);
    assertThat(totals(twofold)).isEqualTo(Map.of("account-a", 1L));

    accounts.mended = true;
    assertThat(twofold.rebuild().get(0).read()).isEqualTo(1);
    assertThat(totals(twofold)).isEqualTo(Map.of("account-a", 18L));
  }

  @Test
  void aRebuildFromAMistypedFileLeavesNothing() {
    Twofold twofold = open(new Accounts(), b -> b.eventFile(Path.of("mistyped.json")));
    assertThatThrownBy(twofold::rebuild).hasMessageContaining("does not exist");
    assertThat(twofold.operations("accounts").status()).isEmpty();
  }

  @Test
  void aCancelledRebuildStopsAndLeavesNothing() {
    add("a", 1);
    add("a", 2);
    Twofold other = open(new Accounts());
    other.run();
    Twofold twofold =
        open(
            new Accounts(),
            b -> b.maxBatchSize(1).onProgress(p -> other.operations("accounts").cancelRebuild()));

    assertThatThrownBy(twofold::rebuild).hasMessageContaining("cancelled");
    assertThat(other.operations("accounts").status()).map(Status::role).containsExactly(Role.LIVE);
  }

  @Test
  void aSecondWriterStandsByAndTakesOver() {
    Twofold first = open(new Accounts()).start();
    first.awaitPosition(add("a", 1), PATIENCE);
    AtomicInteger handledBySecond = new AtomicInteger();
    Twofold second =
        open(new Accounts()
                .with(a -> a.hook = (event, effects) -> handledBySecond.incrementAndGet()))
            .start();
    add("a", 2);
    second.awaitCaughtUp(PATIENCE);
    assertThat(totals(second)).isEqualTo(Map.of("account-a", 5L));
    assertThat(status(second, Role.LIVE).running()).isTrue();
    assertThat(open(new Accounts()).run().get(0).read()).isZero();

    first.close();
    second.awaitPosition(add("a", 3), PATIENCE);
    assertThat(totals(second)).isEqualTo(Map.of("account-a", 18L));
    assertThat(handledBySecond).hasValue(1);
  }

  @Test
  void aStaleWritersBatchIsRefused() {
    add("a", 1);
    open(new Accounts()).run();
    add("a", 2);
    Twofold rebuilder = open(new Accounts());
    AtomicInteger handled = new AtomicInteger();
    Twofold stale =
        open(
            new Accounts()
                .with(a ->
                    a.hook =
                        (event, effects) -> {
                          handled.incrementAndGet();
                          rebuilder.rebuild();
                        }));
    stale.run();

    assertThat(handled).hasValue(1);
    assertThat(status(stale, Role.PREVIOUS).position()).isEqualTo(Position.of(1));
    assertThat(totals(stale)).isEqualTo(Map.of("account-a", 5L));
  }

  @Test
  void oldAndNewVersionsDoNotFightAndARolledBackDeploymentTakesOver() {
    Twofold old = open(new Accounts()).start();
    old.awaitPosition(add("a", 1), PATIENCE);
    Twofold changed = open(version("v2")).start();
    changed.awaitCaughtUp(PATIENCE);
    Twofold restartedOld = open(new Accounts()).start();
    changed.awaitPosition(add("a", 2), PATIENCE);
    assertThatThrownBy(open(new Accounts())::run).hasMessageContaining("Another version");
    assertThat(changed.operations("accounts").status())
        .map(Status::fingerprint)
        .containsExactly("v1", "v2");
    assertThat(status(changed, Role.LIVE).fingerprint()).isEqualTo("v2");

    changed.close();
    restartedOld.awaitPosition(add("a", 3), PATIENCE);
    assertThat(totals(restartedOld)).isEqualTo(Map.of("account-a", 18L));
    assertThat(restartedOld.operations("accounts").status()).hasSize(2);
  }

  @Test
  void replacedCodeStandsByUntilSomeoneSwitchesBack() {
    Twofold old = open(new Accounts()).start();
    old.awaitPosition(add("a", 1), PATIENCE);
    open(version("v2")).run();
    Position later = add("a", 2);
    assertThatThrownBy(() -> old.awaitPosition(later, Duration.ofMillis(600)))
        .hasMessageContaining("did not reach");

    old.operations("accounts").switchBack();
    old.awaitPosition(later, PATIENCE);
    assertThat(totals(old)).isEqualTo(Map.of("account-a", 5L));
  }
}
