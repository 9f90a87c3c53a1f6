package dev.twofold.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.io.Closer;
import dev.twofold.runtime.JsonModel;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.model.Page;
import dev.twofold.runtime.model.TwofoldException;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "state",
    description = "Print state as JSON, from a store or else from a server's script.")
final class StateCommand extends RuntimeTask {
  private static final int PAGE_SIZE = 1000;

  @Parameters(index = "0", paramLabel = "NAME", description = "The projection.")
  String name = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "PARTITION",
      description = "A stream's name, or a key.")
  @Nullable String partition;

  @Option(names = "--result", description = "Print the published result instead.")
  boolean printsResult;

  @Option(names = "--shared", description = "Print the state that all partitions share instead.")
  boolean printsShared;

  @Option(names = "--server", description = "Ask the server's script, though there is a store.")
  boolean asksServer;

  @Option(names = "--json", hidden = true, description = "The output is always JSON.")
  boolean json;

  @Override
  boolean perform(Closer resources) throws IOException {
    if (printsShared && (printsResult || partition != null)) {
      throw wrongUsage("--shared takes neither a partition nor --result");
    }
    Optional<ServerReport> server = server(asksServer, resources);
    if (server.isPresent()) {
      server.get().state(name, partition, printsResult);
      return true;
    }
    Twofold twofold = openStored(resources);
    JsonModel model = twofold.json(name);
    if (twofold.operations(name).status().isEmpty()) {
      throw new TwofoldException(name + " has not run on this store");
    }
    if (printsShared) {
      out()
          .println(
              model
                  .shared()
                  .orElseThrow(() -> new TwofoldException(name + " has no shared state")));
    } else if (partition != null) {
      out().println(find(model, partition));
    } else if (model.states(null, 2).entries().keySet().equals(Set.of(""))) {
      out().println(find(model, ""));
    } else {
      JsonOutput.print(out(), generator -> writeAll(model, generator));
    }
    return true;
  }

  private String find(JsonModel model, String key) {
    return (printsResult ? model.result(key) : Optional.<String>empty())
        .or(() -> model.state(key))
        .orElseThrow(() -> new TwofoldException(name + " has no partition \"" + key + "\""));
  }

  private void writeAll(JsonModel model, JsonGenerator generator) throws IOException {
    generator.writeStartObject();
    String after = null;
    do {
      Page<String> page =
          printsResult ? model.results(after, PAGE_SIZE) : model.states(after, PAGE_SIZE);
      for (Map.Entry<String, String> entry : page.entries().entrySet()) {
        generator.writeFieldName(entry.getKey());
        generator.writeRawValue(entry.getValue());
      }
      after = page.next().orElse(null);
    } while (after != null);
    generator.writeEndObject();
  }
}
