package dev.twofold.runtime;

import static dev.twofold.runtime.Fixtures.PATIENCE;
import static dev.twofold.runtime.Fixtures.amount;
import static dev.twofold.runtime.Fixtures.await;
import static dev.twofold.runtime.Fixtures.expectedTotals;
import static dev.twofold.runtime.Fixtures.output;
import static dev.twofold.runtime.Fixtures.random;
import static dev.twofold.runtime.Fixtures.totals;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.runtime.model.ParkedEvent;
import dev.twofold.runtime.model.ProjectionFailedException;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.model.Step;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.spi.Partitioning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayTest extends StoreFixture {
  @Override
  Twofold.Builder onStore() {
    return Twofold.builder();
  }

  @Test
  void writesStatesSharedStateResultsAndEmittedEvents() {
    events.append("account-a", "Forwarded", amount(2));
    events.append("account-b", "Added", "");
    Twofold twofold =
        open(
            new Accounts()
                .with(a -> {
                  a.shared = true;
                  a.results = true;
                }));
    twofold.run();

    assertThat(output(twofold, "accounts"))
        .isEqualTo(
            """
            {"states":{"account-a":{"total":2,"note":null},"account-b":{"total":0,"note":null}},\
            "shared":{"total":6,"note":null},"results":{"account-a":-2,"account-b":0},\
            "emitted":[{"streamId":"out","eventType":"Seen","data":{"total":2}},\
            {"streamId":"links","eventType":"$>","data":"0@account-a","metadata":{"a":1}}]}\
            """);
    assertThat(
            twofold
                .readModel(Accounts.Account.class)
                .shared(Accounts.Account.class)
                .orElseThrow()
                .total)
        .isEqualTo(6);
  }

  @Test
  void aFilterJudgesTheLastStateOfABatch() {
    List.of("a", "a", "b", "c").forEach(account -> add(account, 1));
    add("b", 0);
    add("d", 2);
    add("d", 1);
    Accounts filtered = new Accounts().with(a -> a.results = a.filters = true);
    Twofold twofold = open(filtered);
    twofold.run();

    assertThat(twofold.json("accounts").results(null, 9).entries().values())
        .map(result -> result.replaceAll(",.*", ""))
        .containsExactly("null", "{\"total\":3", "{\"total\":1", "{\"total\":7");
  }

  @Test
  void reportsEachStepOnce() {
    add("a", 1);
    events.append("account-a", "Closed", "{}");
    add("a", 2);
    events.append("account-a", "Failed", "{}");
    List<Step> steps = new ArrayList<>();
    Twofold twofold =
        open(
            new Accounts().with(a -> a.hook = (event, effects) -> effects.log(event.eventType())),
            b -> b.onStep(steps::add));

    assertThatThrownBy(twofold::run).isInstanceOf(ProjectionFailedException.class);
    assertThat(steps)
        .map(step -> step.position() + " " + step.state() + " " + step.logs())
        .containsExactly(
            "1 {\"total\":1,\"note\":null} [Added]",
            "2 null [Closed]",
            "3 {\"total\":2,\"note\":null} [Added]");
    assertThat(twofold.readModel(Accounts.Account.class).find("account-a").orElseThrow().created)
        .isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"amount\":1",
        "{\"text\":\"open",
        "{\"amount\":1}}",
        "{\"amount\":1}{\"amount\":2}",
        "{\"x\":[",
        " ",
        "\ufeff{}"
      })
  void aMalformedBodyIsItsOwnEventsFaultAndNeverReachesTheNext(String body) {
    add("a", 1);
    events.append("account-b", "Added", body);
    events.append("account-c", "Added", "}");
    add("d", 4);
    Twofold twofold = open(new Accounts(), b -> b.parkFailures("accounts"));
    twofold.run();

    assertThat(totals(twofold)).isEqualTo(Map.of("account-a", 1L, "account-d", 4L));
    assertThat(twofold.operations("accounts").parked(0, 9))
        .map(ParkedEvent::cause)
        .hasSize(2)
        .allMatch(cause -> cause.startsWith("The body cannot be read as JSON"));
  }

  @Test
  void bodiesOfEveryLengthCrossTheParsersBufferIntact() {
    for (int length = 7950; length < 8030; length++) {
      events.append(
          "account-" + length,
          "Added",
          "{\"text\":\"" + "x".repeat(length) + "\",\"amount\":1} \n");
    }
    events.append("account-last", "Added", "{}" + " ".repeat(9000) + "x");
    Twofold twofold = open(new Accounts());

    assertThatThrownBy(twofold::run)
        .hasMessageContainingAll("account-last", "after the JSON value");
    assertThat(totals(twofold).values()).hasSize(80).containsOnly(1L);
  }

  @Test
  void anEventWhoseKeyCannotBeFoundStopsEvenAParkingProjection() {
    events.append("account-a", "Added", "{");
    assertThatThrownBy(
            open(
                    new Accounts().with(a -> a.partitioning = Partitioning.BY_KEY),
                    b -> b.parkFailures("accounts"))
                ::run)
        .isInstanceOfSatisfying(
            ProjectionFailedException.class, e -> assertThat(e.fault().partition()).isNull());
  }

  @Test
  void neitherAStuckNorAFailedProjectionHoldsBackTheOthers() {
    List<SourceEvent> all = random(1, 60_000, 100);
    all.forEach(events::append);
    CompletableFuture<Void> released = new CompletableFuture<>();
    AtomicInteger feeds = new AtomicInteger();
    Twofold twofold =
        open(
                new Accounts(),
                b ->
                    b.source(counting(feeds))
                        .projection(
                            new Accounts()
                                .with(a -> {
                                  a.name = "stuck";
                                  a.hook = (event, effects) -> released.join();
                                }))
                        .projection(
                            new Accounts()
                                .with(a -> {
                                  a.name = "failed";
                                  a.hook = (event, effects) -> effects.link(" ", null);
                                })))
            .start();

    twofold.awaitCaughtUp(PATIENCE, "accounts");
    assertThat(totals(twofold)).isEqualTo(expectedTotals(all));
    assertThatThrownBy(() -> twofold.awaitCaughtUp(PATIENCE, "failed"))
        .hasMessageContaining("blank");
    released.complete(null);
    await().until(() -> feeds.get() == 1);
    twofold.awaitPosition(add("late", 1), PATIENCE, "accounts", "stuck");
    assertThat(output(twofold, "stuck")).isEqualTo(output(twofold, "accounts"));
  }

  private EventSource counting(AtomicInteger feeds) {
    return (interest, after) -> {
      Feed feed = events.open(interest, after);
      feeds.incrementAndGet();
      return new Feed() {
        @Override
        public Batch next() throws InterruptedException {
          return feed.next();
        }

        @Override
        public void close() {
          feeds.decrementAndGet();
        }
      };
    };
  }

  @Test
  void sqlHandlersRunWithoutADatabaseOfTheUsersOwn() {
    List<SourceEvent> all = random(1, 500, 50);
    all.forEach(events::append);
    Twofold twofold =
        open(
            new Accounts().with(a -> a.sql = true),
            b ->
                b.cacheSize(1)
                    .maxBatchSize(100)
                    .projection(new Accounts().with(a -> a.name = "other")));
    twofold.rebuild();
    assertThat(totals(twofold)).isEqualTo(expectedTotals(all));
  }

  @Test
  void namesTheBuildSettingWhenAProjectionWasNotGenerated() {
    assertThatThrownBy(() -> Twofold.builder().projection(String.class))
        .hasMessageContainingAll("java.lang.String", "annotationProcessorPaths");
    assertThatThrownBy(() -> open(new Accounts()).run("acounts"))
        .hasMessageEndingWith("There are: accounts");
  }
}
