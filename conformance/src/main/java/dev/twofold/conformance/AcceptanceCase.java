package dev.twofold.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twofold.annotations.Engine;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.testing.internal.host.Documents;
import dev.twofold.testing.internal.host.Fixtures;
import dev.twofold.testing.internal.host.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One of the cases in {@code conformance/cases}.
 *
 * @param expect the {@code states}, {@code shared}, {@code results} and {@code emitted}
 */
public record AcceptanceCase(
    String name, List<SourceEvent> events, JsonNode expect, Script reference) {
  /** Holds each case's description, reference script and Java. */
  public static final Path DIRECTORY = Checkout.file("conformance/cases");

  private static final String SUFFIX = ".json";

  /** Reads all cases, in order of name. */
  public static List<AcceptanceCase> all() throws IOException {
    List<AcceptanceCase> cases = new ArrayList<>();
    try (Stream<Path> files = Files.list(DIRECTORY)) {
      for (Path file : files.filter(each -> each.toString().endsWith(SUFFIX)).sorted().toList()) {
        cases.add(read(Documents.parse(Files.readString(file))));
      }
    }
    return cases;
  }

  private static AcceptanceCase read(JsonNode json) throws IOException {
    String name = json.path("name").asText();
    Engine engine = Engine.valueOf("V" + json.path("engineVersion").asInt());
    Script reference = new Script(name, Files.readString(DIRECTORY.resolve(name + ".js")), engine);
    return new AcceptanceCase(
        name, Fixtures.parse(json.path("events").toString()), json.path("expect"), reference);
  }

  @Override
  public String toString() {
    return name;
  }
}
