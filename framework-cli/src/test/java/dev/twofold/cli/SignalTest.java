package dev.twofold.cli;

import static dev.twofold.cli.Cli.twofold;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.twofold.runtime.Fixtures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class SignalTest {
  @TempDir Path folder;

  @Test
  void sigtermInsideAHandlerLosesAndRepeatsNothing() throws Exception {
    Path sources =
        Cli.source(
            folder.resolve("src"),
            "Audit",
            """
            import org.jdbi.v3.core.Handle;
            @FromAll @ForEachStream @Projection(targets = Target.JVM) public class Audit {
              @WhenReset static void reset(Handle sql) { sql.execute("create table audit (stream text)"); }
              @WhenAny void on(Context event, Handle sql) {
                sql.execute("insert into audit values (?)", event.streamId());
                if (event.streamId().equals(System.getProperty("hold"))) {
                  System.out.println("holding");
                  try { Thread.sleep(600_000); } catch (InterruptedException e) { throw new IllegalStateException(e); }
                }
              }
            }\
            """);
    twofold("build", "--source", sources, "--out", folder.resolve("out")).output();
    Path events =
        Files.write(
            folder.resolve("events.jsonl"),
            List.of("a", "b", "c").stream()
                .map("{\"streamId\":\"%s\",\"eventType\":\"Paid\",\"data\":{}}"::formatted)
                .toList());
    String db = "jdbc:sqlite:" + folder.resolve("store.db");
    List<String> run =
        List.of("run", "--classpath=" + folder.resolve("out"), "--events=" + events, "--db=" + db);

    Path log = folder.resolve("log.txt");
    Process process =
        Fixtures.jvm(List.of("-Dhold=b"), Main.class.getName(), run)
            .redirectError(log.toFile())
            .start();
    try {
      await().atMost(Duration.ofMinutes(1)).until(() -> Files.readString(log).contains("holding"));
      process.destroy();
      assertThat(process.waitFor()).isEqualTo(143);
    } finally {
      process.destroyForcibly();
    }
    assertThat(log).content().contains("Committed work stays").doesNotContain("force", "\tat ");
    assertThat(twofold("status", "--db", db).output()).doesNotContain("stopped at");

    twofold(run.toArray()).output();
    List<String> rows =
        Jdbi.create(db)
            .withHandle(sql -> sql.select("select stream from audit").mapTo(String.class).list());
    assertThat(rows).containsExactly("a", "b", "c");
  }
}
