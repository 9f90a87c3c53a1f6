package dev.twofold.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.runtime.Fixtures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SmallHeapTest {
  @Test
  void outputThatIsLargerThanTheHeapIsRefusedByItsLimit(@TempDir Path folder) throws Exception {
    Compiled compiled =
        Compiled.of(
            folder,
            """
            @FromAll @ForEachStream @Projection(targets = Target.JVM) class Grows {
              List<String> texts;
              @WhenAny void on(Context event) {
                texts = Collections.nCopies(200, "x".repeat(1 << 20));
                if (event.streamId().equals("emits")) event.emit("out", "Texts", texts);
              }
            }\
            """);
    Path events =
        Files.writeString(
            folder.resolve("events.jsonl"),
            """
            {"streamId": "emits", "eventType": "T"}
            {"streamId": "keeps", "eventType": "T"}
            """);
    Path log = folder.resolve("log.txt");

    Process run =
        Fixtures.jvm(
                List.of("-Xmx96m"),
                Main.class.getName(),
                List.of(
                    "run",
                    "--classpath=" + compiled.classes(),
                    "--events=" + events,
                    "--park-failures"))
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();

    assertThat(run.waitFor()).as(Files.readString(log)).isZero();
    assertThat(log)
        .content()
        .contains(
            "The emitted event is larger than the limit of 16 MiB",
            "The state's JSON is larger than the limit of 128 MiB");
  }
}
