package dev.twofold.cli;

import static dev.twofold.cli.Cli.CARTS;
import static dev.twofold.cli.Cli.twofold;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpTest {
  private static final String NAME = "xbox-one-s-counter";
  private static final Pattern PAGE = Pattern.compile("http://127\\.0\\.0\\.1:\\d+/");

  @TempDir Path folder;

  /** Stops the command once it has served some text, and returns its exit status. */
  private static int serveUntil(String path, String text, String... arguments) throws Exception {
    StringWriter err = new StringWriter();
    FutureTask<Integer> status =
        new FutureTask<>(() -> Main.run(arguments, new PrintWriter(err), new PrintWriter(err)));
    Thread command = new Thread(status);
    command.start();
    try {
      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(() -> {
            Matcher page = PAGE.matcher(err.toString());
            assertThat(page.find()).as(err.toString()).isTrue();
            assertThat(IOUtils.toString(URI.create(page.group() + path), UTF_8)).contains(text);
          });
    } finally {
      command.interrupt();
    }
    return status.get();
  }

  @Test
  void aRunKeepsServingAfterItsFileAndStatusServesTheStoreAlone() throws Exception {
    String db = "--db=jdbc:sqlite:" + folder.resolve("store.db");
    String state = "projection/" + NAME + "/state";

    assertThat(serveUntil(state, "{\"count\":3}", "run", NAME, "--events=" + CARTS, db, "--http=0"))
        .isZero();
    assertThat(serveUntil(state, "{\"count\":3}", "status", db, "--http=127.0.0.1:0")).isZero();
  }

  @Test
  void thePageOutlastsAFaultWhichStillFailsTheCommand() throws Exception {
    Path events =
        Files.writeString(
            folder.resolve("events.json"),
            "{\"streamId\":\"shoppingCart-1\",\"eventType\":\"ItemAdded\",\"data\":\"{oops\"}");

    assertThat(serveUntil("status", "faulted", "run", NAME, "--events=" + events, "--http=0"))
        .isEqualTo(1);
  }

  @Test
  void refusesWhatIsNoPort() {
    assertThat(twofold("run", "--events", CARTS, "--http", "99999").failure(2))
        .contains("'99999' is not a port");
  }
}
