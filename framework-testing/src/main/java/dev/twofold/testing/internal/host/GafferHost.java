package dev.twofold.testing.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twofold.runtime.model.SourceEvent;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Runs a script on KurrentDB's own engine, through the vendor's gaffer command. */
public final class GafferHost implements Host {
  private static final Pattern TRANSFORM = Pattern.compile("\\.(transformBy|filterBy)\\(");

  private final GafferProject project;
  private final boolean transforms;
  private final Function<SourceEvent, Optional<Step>> withheld;
  private final Process process;
  private final BufferedReader output;

  /**
   * Starts the run. gaffer reads a whole file, so it needs the events beforehand; {@link #apply}
   * must then be given the same ones.
   */
  public GafferHost(Path executable, Script script, Iterable<SourceEvent> events) {
    project = new GafferProject(executable, script);
    transforms = TRANSFORM.matcher(script.text()).find();
    try {
      withheld = project.prepare(events);
      process = project.run().start();
    } catch (IOException e) {
      project.close();
      throw new HostException("Cannot run gaffer: " + e.getMessage(), e);
    } catch (RuntimeException e) {
      project.close();
      throw e;
    }
    output = process.inputReader(UTF_8);
  }

  @Override
  public String name() {
    return "gaffer";
  }

  @Override
  public Step apply(SourceEvent event) {
    return withheld.apply(event).orElseGet(() -> toStep(next(Set.of("result", "error"))));
  }

  private static Step toStep(JsonNode line) {
    if (line.path("type").asText().equals("error")) {
      return new Step.Failed(line.path("description").asText());
    }
    if (line.path("status").asText().equals("skipped")) {
      return new Step.Skipped("gaffer gives the reason " + line.path("reason"));
    }
    return new Step.Applied(
        line.path("partition").asText(""),
        Documents.visibleState(line.path("state")),
        MissingNode.getInstance(),
        MissingNode.getInstance(),
        line.path("emitted").valueStream().map(Emitted::fromJson).toList(),
        line.path("logs").valueStream().map(JsonNode::asText).toList());
  }

  @Override
  public boolean reportsEveryStep() {
    return false;
  }

  @Override
  public Optional<JsonNode> summary() {
    JsonNode line = next(Set.of("summary"));
    ObjectNode summary = Documents.MAPPER.createObjectNode();
    summary.set("shared", Documents.visibleState(line.path("sharedState")));
    ObjectNode results = summary.putObject("results");
    addResult(results, "", line);
    line.path("partitions").forEachEntry((key, partition) -> addResult(results, key, partition));
    return Optional.of(summary);
  }

  // gaffer leaves out a result that is null, and one that no transform made.
  private void addResult(ObjectNode results, String key, JsonNode partition) {
    JsonNode state = Documents.visibleState(partition.path("state"));
    if (!state.isMissingNode()) {
      results.set(key, transforms ? partition.get("result") : state);
    }
  }

  private JsonNode next(Set<String> types) {
    try {
      for (String text = output.readLine(); text != null; text = output.readLine()) {
        JsonNode line = Documents.parse(text);
        if (types.contains(line.path("type").asText())) {
          return line;
        }
      }
      throw project.failure("ended early");
    } catch (IOException e) {
      throw new HostException("Cannot read gaffer's output: " + e.getMessage(), e);
    }
  }

  @Override
  public boolean reportsMetadataAsText() {
    return true;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    project.close();
  }
}
