package dev.twofold.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.kafka.KafkaSource;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Three worker processes come and go in every way while events keep arriving. */
class WorkerProcessesTest extends Cluster {
  private static final long SEED = Long.getLong("twofold.seed", 1);
  private static final int ROUNDS = Integer.getInteger("twofold.rounds", 1);

  private enum Mishap {
    LEAVE,
    FREEZE,
    KILL
  }

  private final List<Process> processes = new ArrayList<>();

  /** A worker. Its session is short, so that the test is. */
  public static void main(String[] args) throws IOException {
    try (Twofold twofold =
        Twofold.builder()
            .projection(accounts())
            .source(
                KafkaSource.builder(args[0], args[1])
                    .property("session.timeout.ms", args[3])
                    .build())
            .database(args[2])
            .maxBatchSize(50)
            .build()) {
      twofold.start();
      System.in.transferTo(OutputStream.nullOutputStream());
    }
  }

  private Process launch() throws IOException {
    return Fixtures.jvm(
            List.of("-Dorg.slf4j.simpleLogger.defaultLogLevel=error"),
            WorkerProcessesTest.class.getName(),
            List.of(broker.address(), topic, url, System.getProperty("twofold.session", "2000")))
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }

  @AfterEach
  void killWorkers() {
    processes.forEach(Process::destroyForcibly);
  }

  @Test
  void leaveTheTableExact() throws Exception {
    Twofold observer = open(worker(accounts()));
    Random random = new Random(SEED);
    for (int i = 0; i < 3; i++) {
      processes.add(launch());
    }
    for (int round = 0; round < ROUNDS; round++) {
      Fixtures.await()
          .until(() -> {
            write(20);
            return claims() == 3;
          });
      List<Mishap> mishaps = new ArrayList<>(List.of(Mishap.values()));
      Collections.shuffle(mishaps, random);
      Collections.shuffle(processes, random);
      for (int victim = 0; victim < 3; victim++) {
        write(3000);
        TimeUnit.MILLISECONDS.sleep(random.nextInt(50));
        strike(victim, mishaps.get(victim), observer);
      }
    }
    write(1000);
    assertExact(observer);
  }

  private void strike(int victim, Mishap mishap, Twofold observer) throws Exception {
    Process process = processes.get(victim);
    switch (mishap) {
      case FREEZE -> {
        signal("-STOP", process);
        write(1000);
        assertExact(observer);
        write(1000);
        signal("-CONT", process);
      }
      case LEAVE -> {
        process.getOutputStream().close();
        assertThat(process.waitFor()).isZero();
        processes.set(victim, launch());
      }
      case KILL -> {
        process.destroyForcibly().waitFor();
        processes.set(victim, launch());
      }
    }
  }

  private static void signal(String signal, Process process) throws Exception {
    assertThat(
            new ProcessBuilder("sh", "-c", "kill " + signal + " " + process.pid())
                .start()
                .waitFor())
        .isZero();
  }
}
