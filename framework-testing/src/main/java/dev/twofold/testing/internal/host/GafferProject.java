package dev.twofold.testing.internal.host;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.testing.internal.compile.TemporaryDirectory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A temporary directory that holds one script, and in which the gaffer command runs. */
public final class GafferProject implements AutoCloseable {
  private static final String NAME = "projection";
  private static final String EVENTS = "events.json";
  private static final String ERRORS = "errors.txt";

  private final String executable;
  private final Script script;
  private final TemporaryDirectory directory = new TemporaryDirectory();

  /** Takes the gaffer command, either a path or a name on {@code PATH}. */
  public GafferProject(Path executable, Script script) {
    this.executable =
        (executable.getParent() == null ? executable : executable.toAbsolutePath()).toString();
    this.script = script;
  }

  /**
   * Writes the script, and those of the events that a server would hand to it. Returns what gives
   * the step of each other event.
   */
  public Function<SourceEvent, Optional<Step>> prepare(Iterable<SourceEvent> events)
      throws IOException {
    writeScript();
    ServerReader reader = new ServerReader(describe(), script.engine());
    GafferEvents.write(
        Iterables.filter(events, event -> reader.withhold(event).isEmpty()), file(EVENTS));
    return reader::withhold;
  }

  /** Writes the script, and all of the events. */
  public void prepareUnfiltered(Iterable<SourceEvent> events) throws IOException {
    writeScript();
    GafferEvents.write(events, file(EVENTS));
  }

  private void writeScript() throws IOException {
    Files.writeString(file(NAME + ".js"), script.text());
    new GafferConfig()
        .add(new Script(NAME, script.text(), script.engine()), NAME + ".js")
        .writeTo(directory.path());
  }

  private JsonNode describe() throws IOException {
    try (InputStream out = command("info", NAME, "--json").start().getInputStream()) {
      JsonNode description = Documents.MAPPER.readTree(out);
      if (!description.has("source")) {
        throw failure("does not load " + script.name());
      }
      // gaffer lists the named handlers even of a script that takes every type.
      if (script.text().contains("$any")) {
        ((ObjectNode) description).remove("events");
      }
      return description;
    }
  }

  /** Returns the command that runs the prepared events and prints one JSON object to a line. */
  public ProcessBuilder run() {
    return command("dev", NAME, "--events", EVENTS, "--json");
  }

  private ProcessBuilder command(String... arguments) {
    List<String> command = new ArrayList<>(List.of(executable));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command)
        .directory(directory.path().toFile())
        .redirectError(file(ERRORS).toFile());
  }

  /** Returns an exception that quotes what the last command complained of. */
  HostException failure(String what) throws IOException {
    return new HostException(
        "gaffer " + what + ": " + Files.readString(file(ERRORS)).strip().replaceAll("\\s+", " "));
  }

  private Path file(String name) {
    return directory.path().resolve(name);
  }

  @Override
  public void close() {
    directory.close();
  }
}
