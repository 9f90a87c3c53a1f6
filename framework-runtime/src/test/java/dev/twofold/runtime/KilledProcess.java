package dev.twofold.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/** A process that replays a file, and is killed with SIGKILL while it does. */
public final class KilledProcess {
  /** Batches are sized so that a kill can fall anywhere from the start to the switch. */
  private static final int COMMITS_EACH = 10;

  private KilledProcess() {}

  static Accounts audit() {
    return new Accounts()
        .with(a -> {
          a.name = "audit";
          a.sql = true;
        });
  }

  public static void main(String[] args) {
    try (Twofold twofold =
        Twofold.builder()
            .projection(SqlContract.tabled())
            .projection(audit())
            .eventFile(Path.of(args[1]))
            .database(args[2])
            .maxBatchSize(Integer.parseInt(args[3]))
            .cacheSize(50_000)
            .onProgress(progress -> System.out.println(progress.position()))
            .build()) {
      System.out.println("open");
      if (args[0].equals("run")) {
        twofold.run();
      } else {
        twofold.rebuild();
      }
    }
  }

  /**
   * Kills it after a random number of commits and a random delay. Returns false if it ended first.
   */
  static boolean killDuring(String command, Path file, String url, int events, Random random)
      throws IOException, InterruptedException {
    Process process =
        Fixtures.jvm(
                List.of(
                    "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                    // SQLite's driver unpacks a library that a killed process leaves behind.
                    "-Djava.io.tmpdir=" + file.getParent()),
                KilledProcess.class.getName(),
                List.of(command, file.toString(), url, Integer.toString(events / COMMITS_EACH)))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (BufferedReader lines = process.inputReader()) {
      for (int left = 1 + random.nextInt(2 * COMMITS_EACH + 2);
          left > 0 && lines.readLine() != null; ) {
        left--;
      }
      TimeUnit.MICROSECONDS.sleep(random.nextInt(20_000));
      process.toHandle().destroyForcibly();
      assertThat(process.waitFor()).isIn(0, 137);
    }
    return process.exitValue() != 0;
  }
}
