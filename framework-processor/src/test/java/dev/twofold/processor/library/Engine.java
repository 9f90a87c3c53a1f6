package dev.twofold.processor.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.graalvm.polyglot.Context;

/** Runs {@code step()} of a script so many times, and returns its {@code tally}. */
enum Engine {
  GRAAL {
    @Override
    JsonNode run(String script, int steps) throws IOException {
      try (Context context =
          Context.newBuilder("js").option("engine.WarnInterpreterOnly", "false").build()) {
        String driver = "for (let i = 0; i < " + steps + "; i++) step(); JSON.stringify(tally)";
        return JSON.readTree(context.eval("js", script + driver).asString());
      }
    }
  },

  VENDOR {
    @Override
    JsonNode run(String script, int steps) throws IOException, InterruptedException {
      String gaffer = Path.of(System.getProperty("twofold.root"), "tools", "gaffer").toString();
      assumeTrue(
          System.getenv("CI") != null
              || new ProcessBuilder(gaffer, "--installed").start().waitFor() == 0);
      Path directory = Files.createTempDirectory("twofold-library");
      try {
        Files.writeString(
            directory.resolve("gaffer.toml"),
            "[[projection]]\nname = \"p\"\nentry = \"p.js\"\nengine_version = 1\n");
        Files.writeString(
            directory.resolve("p.js"),
            script + "fromAll().when({ Step() { step(); }, End: () => tally });");
        Files.writeString(
            directory.resolve("events.json"),
            "["
                + String.join("", Collections.nCopies(steps, event("Step") + ","))
                + event("End")
                + "]");
        ProcessBuilder command =
            new ProcessBuilder(gaffer, "dev", "p", "--events", "events.json", "--json")
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("out").toFile());
        command.environment().put("GAFFER_TIMEOUT_MS", "300000");
        int status = command.start().waitFor();
        List<String> lines = Files.readAllLines(directory.resolve("out"));
        String last = lines.get(lines.size() - 1);
        assertThat(status).as(last).isZero();
        return JSON.readTree(last).get("state");
      } finally {
        MoreFiles.deleteRecursively(directory);
      }
    }

    private String event(String type) {
      return "{\"eventType\": \"" + type + "\", \"streamId\": \"s\", \"data\": {}}";
    }
  };

  private static final ObjectMapper JSON = new ObjectMapper();

  abstract JsonNode run(String script, int steps) throws IOException, InterruptedException;
}
