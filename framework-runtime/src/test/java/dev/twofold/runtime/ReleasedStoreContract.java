package dev.twofold.runtime;

import static dev.twofold.runtime.Fixtures.amount;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.twofold.runtime.emit.Outgoing;
import dev.twofold.runtime.emit.Outlet;
import dev.twofold.runtime.model.Progress;
import dev.twofold.runtime.model.ProjectionFailedException;
import dev.twofold.runtime.model.Role;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.model.Status;
import dev.twofold.runtime.standin.KurrentStandIn;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens a store that a release wrote, and carries on from it. Such a store is never written again:
 * if this fails, the code needs a migration. A release with a new format adds a store of its own,
 * with {@code -Dtwofold.writeStores=VERSION}.
 */
abstract class ReleasedStoreContract {
  static final Path STORES = Path.of("src", "test", "stores");

  private static final List<SourceEvent> EARLIER =
      List.of(
          event(1, "account-a", "Added", amount(1)),
          event(2, "account-é\t", "Noted", "{\"amount\":7,\"text\":\"naïve ☃\"}"),
          event(3, "account-a", "Forwarded", amount(2)),
          event(4, "account-b", "Failed", amount(4)),
          event(5, "account-b", "Added", amount(5)));
  private static final SourceEvent LATER = event(6, "account-a", "Forwarded", amount(3));

  private final List<Outgoing> sent = new ArrayList<>();

  @TempDir Path scratch;

  /** Returns the URL of a copy of a release's store. */
  abstract String restore(String version) throws Exception;

  abstract String emptyStore() throws Exception;

  abstract void save(String version) throws Exception;

  private static SourceEvent event(int id, String stream, String type, String body) {
    SourceEvent plain = SourceEvent.of(stream, type, id, body);
    return new SourceEvent(
        stream, type, id, new UUID(0, id), plain.created(), plain.body(), plain.metadata());
  }

  private static Accounts named(String name) {
    return new Accounts().with(a -> a.name = name);
  }

  private Twofold onFile(String url, boolean mended) {
    return Twofold.builder()
        .database(url)
        .eventFile(scratch.resolve("events.jsonl"))
        .projection(SqlContract.tabled().with(a -> a.mended = true))
        .projection(named("shared").with(a -> a.mended = a.shared = a.results = true))
        .projection(named("audit").with(a -> a.mended = a.sql = true))
        .projection(named("parks").with(a -> a.mended = mended))
        .projection(named("stopped").with(a -> a.mended = mended))
        .parkFailures("parks")
        .build();
  }

  /** The stream with a tab is escaped here, since the file's lines are JSON. */
  private void addToFile(List<SourceEvent> events) {
    Fixtures.appendLines(
        scratch.resolve("events.jsonl"),
        events.stream()
            .map(e ->
                SourceEvent.of(e.streamId().replace("\t", "\\t"), e.eventType(), 0, e.bodyText()))
            .toList());
  }

  private List<Progress> emitFromAServer(String url, List<SourceEvent> events) {
    Outlet outlet =
        new Outlet() {
          @Override
          public void send(List<Outgoing> outgoing) {
            sent.addAll(outgoing);
          }

          @Override
          public void close() {}
        };
    try (KurrentStandIn server = new KurrentStandIn();
        Twofold twofold =
            Twofold.builder()
                .database(url)
                .kurrentDb(server.connectionString())
                .projection(named("emits").with(a -> a.mended = true))
                .emitTo(projection -> outlet)
                .build()) {
      events.forEach(server::append);
      return twofold.run();
    }
  }

  @Test
  @EnabledIfSystemProperty(named = "twofold.writeStores", matches = ".+")
  void writesThisReleasesStore() throws Exception {
    String url = emptyStore();
    addToFile(EARLIER);
    try (Twofold twofold = onFile(url, false)) {
      twofold.run("accounts", "shared", "audit", "parks");
      twofold.rebuild("accounts");
      assertThatThrownBy(() -> twofold.run("stopped"))
          .isInstanceOf(ProjectionFailedException.class);
    }
    emitFromAServer(url, EARLIER);
    save(System.getProperty("twofold.writeStores"));
  }

  @Test
  void carriesOnFromRelease01() throws Exception {
    String url = restore("0.1");
    List<SourceEvent> all = new ArrayList<>(EARLIER);
    all.add(LATER);
    addToFile(all);

    try (Twofold twofold = onFile(url, true)) {
      assertThat(twofold.json("accounts").state("account-é\t"))
          .hasValue("{\"total\":7,\"note\":\"naïve ☃\"}");
      assertThat(twofold.json("shared").result("account-a")).hasValue("-5");
      assertThat(twofold.operations("accounts").status())
          .extracting(Status::role, Status::rows)
          .containsExactly(tuple(Role.PREVIOUS, 3L), tuple(Role.LIVE, 3L));
      assertThat(twofold.operations("stopped").skipFailedEvent().toString())
          .contains("0@account-b", "overdrawn");
      assertThat(twofold.operations("parks").retryParked("account-b")).isEqualTo(2);
      twofold.operations("accounts").switchBack();

      assertThat(twofold.run())
          .extracting(Progress::projection, Progress::handled)
          .containsExactly(
              tuple("accounts", 1L),
              tuple("audit", 1L),
              tuple("parks", 1L),
              tuple("shared", 1L),
              tuple("stopped", 2L));
      assertThat(twofold.json("parks").state("account-b").orElseThrow()).contains(":17,");
      assertThat(twofold.json("shared").shared().orElseThrow()).contains(":918,");
      twofold.rebuild("accounts");
    }
    assertThat(column(url, "select total from accounts order by total")).containsExactly(7, 17, 18);
    assertThat(column(url, "select count(*) from audit")).containsExactly(6);

    assertThat(emitFromAServer(url, all)).extracting(Progress::handled).containsExactly(1L);
    assertThat(sent).extracting(Outgoing::sequence).containsExactly(2L, 3L);
    assertThat(sent.get(0).event().data()).isEqualTo("{\"total\":18}");
  }

  private static List<Integer> column(String url, String query) {
    return Jdbi.create(url).withHandle(sql -> sql.createQuery(query).mapTo(Integer.class).list());
  }
}
