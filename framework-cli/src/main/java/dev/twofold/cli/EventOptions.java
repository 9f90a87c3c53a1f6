package dev.twofold.cli;

import com.google.common.io.Closer;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.internal.kurrent.KurrentSource;
import dev.twofold.testing.internal.compile.TemporaryDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where the events come from. */
final class EventOptions implements Configurable {
  private static final String COPY_OF_PIPE = "twofold-piped-events";
  static final String FILE_DESCRIPTION =
      "A JSON array or JSON Lines file of events; - is standard input.";

  @Option(names = "--events", paramLabel = "FILE", description = FILE_DESCRIPTION)
  @Nullable Path file;

  @Option(names = "--fixture", paramLabel = "NAME", description = FixtureOptions.DESCRIPTION)
  @Nullable String fixture;

  @Option(names = "--kurrentdb", paramLabel = "URL", description = "A KurrentDB connection string.")
  @Nullable String kurrentDb;

  @Mixin final KafkaOptions kafka = new KafkaOptions();

  @Override
  public void configure(ConfigFile config, Task command) {
    file = FixtureOptions.fileOf(file, fixture, config, command);
  }

  boolean isGiven() {
    return file != null || kurrentDb != null || kafka.isGiven();
  }

  void applyTo(Twofold.Builder builder, Closer resources, Task command) throws IOException {
    if (file != null && kurrentDb != null) {
      throw command.wrongUsage("Give either --events or --kurrentdb, not both");
    } else if (kafka.isGiven() && (file != null || kurrentDb != null)) {
      throw command.wrongUsage("Kafka's options do not go with --events or --kurrentdb");
    } else if (kafka.isGiven()) {
      builder.source(kafka.source(command));
    } else if (file != null) {
      file = rereadable(file, resources);
      builder.eventFile(file);
    } else if (kurrentDb != null) {
      builder.kurrentDb(kurrentDb);
    }
  }

  /** Reads the events again, after {@link #applyTo}. */
  Survey survey(Task command) {
    String url = kurrentDb;
    if (file != null) {
      return Survey.ofFile(file);
    }
    return url == null
        ? Survey.ofServer(
            () -> kafka.source(command),
            "The topic",
            "The topic could not be read again to list what it holds.")
        : Survey.ofServer(
            () -> new KurrentSource(url),
            "The server",
            "The server was asked only for those. Its other events could not be listed, which needs the right to read $all.");
  }

  /** Returns a message without the path of a pipe's copy, which is gone by the time it is read. */
  static String namingPipes(String message) {
    return message.replaceAll("(?<!\\S)\\S*" + COPY_OF_PIPE, "<piped events>");
  }

  /** Returns a file as it is, and copies standard input or a pipe, which can be read only once. */
  static Path rereadable(Path file, Closer resources) throws IOException {
    boolean isStandardInput = file.toString().equals("-");
    if (!isStandardInput
        && (!Files.exists(file) || Files.isRegularFile(file) || Files.isDirectory(file))) {
      return file;
    }
    Path copy = resources.register(new TemporaryDirectory()).path().resolve(COPY_OF_PIPE);
    Files.copy(isStandardInput ? System.in : resources.register(Files.newInputStream(file)), copy);
    return copy;
  }
}
