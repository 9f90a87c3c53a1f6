package dev.twofold.runtime;

import static dev.twofold.runtime.Fixtures.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.standin.KurrentStandIn;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Scanner;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Follows a server into PostgreSQL and SQLite through faults, for {@code twofold.soak} minutes. */
@EnabledIfSystemProperty(named = "twofold.soak", matches = "\\d+")
class SoakTest {
  private static final Duration BETWEEN_FAULTS = Duration.ofSeconds(6);
  private static final Duration OUTAGE = Duration.ofSeconds(6);
  private static final int EVENTS_A_SECOND = 100;
  private static final int STREAMS = 1000;
  private static final List<KurrentStandIn.Drop> DROPS = List.of(KurrentStandIn.Drop.values());
  private static final String OTHER_SESSIONS =
      " from pg_stat_activity where backend_type = 'client backend' and pid <> pg_backend_pid()";

  private record Usage(long heapKib, long threads, long files, long connections) {}

  private final KurrentStandIn server = new KurrentStandIn();
  private final List<SourceEvent> written = new ArrayList<>();
  private final Random random = new Random(1);
  private EmbeddedPostgres postgres;
  private Process process;

  @TempDir Path folder;
  @TempDir Path postgresFolder;

  @Test
  void usesNoMoreAtTheEndThanEarlierAndLosesNothing() throws Throwable {
    startPostgres(0);
    process = startProcess();
    ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
    try (server) {
      var _ = writer.scheduleAtFixedRate(this::write, 0, 200, TimeUnit.MILLISECONDS);
      List<Usage> usage = soak(Duration.ofMinutes(Long.getLong("twofold.soak")));
      writer.shutdown();
      assertThat(writer.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
      measure();

      assertNothingIsLost();
      assertFlat(usage, Usage::heapKib, 2048);
      assertFlat(usage, Usage::threads, 3);
      assertFlat(usage, Usage::files, 6);
      assertFlat(usage, Usage::connections, 3);
      assertClosingLeavesNothing();
    } finally {
      writer.shutdownNow();
      process.destroyForcibly();
      postgres.close();
    }
  }

  private List<Usage> soak(Duration length) throws Throwable {
    List<Executable> faults =
        List.of(
            this::stopPostgres,
            this::lockSqlite,
            this::stopServer,
            () -> ask("rebuild"),
            () -> number(postgresUrl(), "select count(pg_terminate_backend(pid))" + OTHER_SESSIONS),
            () -> server.drop(DROPS.get(random.nextInt(DROPS.size()))),
            () -> ask("restart"));
    List<Usage> usage = new ArrayList<>(List.of(measure()));
    for (Instant end = Instant.now().plus(length); Instant.now().isBefore(end); ) {
      Executable fault = faults.get((usage.size() - 1) % faults.size());
      fault.execute();
      Thread.sleep(BETWEEN_FAULTS.toMillis());
      usage.add(measure());
      System.out.println("After fault " + (usage.size() - 1) + ": " + usage.get(usage.size() - 1));
    }
    return usage;
  }

  private void write() {
    for (SourceEvent event : Fixtures.random(written.size(), EVENTS_A_SECOND / 5, STREAMS)) {
      server.append(event.streamId(), event.eventType(), event.bodyText());
      written.add(event);
    }
  }

  private void stopPostgres() throws IOException, InterruptedException {
    postgres.close();
    Thread.sleep(OUTAGE.toMillis());
    startPostgres(postgres.getPort());
  }

  private void lockSqlite() throws InterruptedException {
    try (Handle other = Jdbi.open(sqliteUrl() + "?busy_timeout=60000")) {
      other.execute("begin immediate");
      Thread.sleep(OUTAGE.toMillis());
    }
  }

  private void stopServer() throws InterruptedException {
    server.close();
    Thread.sleep(OUTAGE.toMillis());
    server.start();
  }

  private Usage measure() throws IOException {
    Scanner numbers = new Scanner(ask("measure"));
    return new Usage(numbers.nextLong(), numbers.nextLong(), numbers.nextLong(), connections());
  }

  private void assertNothingIsLost() {
    long handled = written.stream().filter(e -> !e.eventType().equals("Ignored")).count();
    for (String url : List.of(postgresUrl(), sqliteUrl())) {
      try (Twofold stored = Twofold.builder().projection(new Accounts()).database(url).build()) {
        assertThat(Fixtures.totals(stored)).isEqualTo(Fixtures.expectedTotals(written));
      }
      assertThat(number(url, "select count(*) from audit")).isEqualTo(handled);
    }
    long forwarded = written.stream().filter(e -> e.eventType().equals("Forwarded")).count();
    await()
        .untilAsserted(() -> assertThat((long) server.written("out").size()).isEqualTo(forwarded));
    System.out.println(written.size() + " events, of which " + forwarded + " emitted one");
  }

  /** Compares the last quarter with the second, by which time caches and pools have filled. */
  private static void assertFlat(List<Usage> usage, ToLongFunction<Usage> what, double slack) {
    int quarter = usage.size() / 4;
    assertThat(mean(usage.subList(3 * quarter, usage.size()), what))
        .isLessThanOrEqualTo(mean(usage.subList(quarter, 2 * quarter), what) + slack);
  }

  private static double mean(List<Usage> usage, ToLongFunction<Usage> what) {
    return usage.stream().mapToLong(what).average().orElseThrow();
  }

  private void assertClosingLeavesNothing() throws IOException, InterruptedException {
    ask("close");
    await().untilAsserted(() -> assertThat(connections()).isZero());
    await()
        .untilAsserted(() ->
            assertThat(ask("threads"))
                .doesNotContain(
                    "twofold", "esdb", "Hikari", "HTTP-", "grpc-nio", "grpc-default-worker"));
    process.getOutputStream().close();
    assertThat(process.waitFor(1, TimeUnit.MINUTES)).as("no thread keeps it alive").isTrue();
  }

  private String ask(String command) throws IOException {
    new PrintWriter(process.outputWriter(UTF_8), true).println(command);
    String answer = process.inputReader().readLine();
    assertThat(answer).as("the answer to " + command).isNotNull();
    return answer;
  }

  private long connections() {
    return number(postgresUrl(), "select count(*)" + OTHER_SESSIONS);
  }

  private static long number(String url, String query) {
    return Jdbi.create(url).withHandle(sql -> sql.createQuery(query).mapTo(Long.class).one());
  }

  private String postgresUrl() {
    return postgres.getJdbcUrl("postgres", "postgres");
  }

  private String sqliteUrl() {
    return "jdbc:sqlite:" + folder.resolve("store.db");
  }

  private void startPostgres(int port) throws IOException {
    postgres =
        EmbeddedPostgres.builder()
            .setDataDirectory(postgresFolder)
            .setCleanDataDirectory(false)
            .setPort(port)
            .start();
  }

  private Process startProcess() throws IOException {
    return Fixtures.jvm(
            List.of(
                "-Xmx128m",
                "-XX:MarkSweepDeadRatio=0",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn"),
            SoakedProcess.class.getName(),
            List.of(server.connectionString(), postgresUrl(), sqliteUrl()))
        .redirectError(Path.of("target", "soak.log").toFile())
        .start();
  }
}
