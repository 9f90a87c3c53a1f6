package dev.twofold.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Closer;
import dev.twofold.runtime.model.Fault;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "skip",
    description = "Move the checkpoint past the event that stopped a projection.")
final class SkipCommand extends RuntimeTask {
  @Parameters(paramLabel = "NAME", description = "The projection.")
  String name = "";

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  @Override
  boolean perform(Closer resources) throws IOException {
    Fault skipped = openStored(resources).operations(name).skipFailedEvent();
    ObjectNode report = JsonOutput.object();
    report
        .putObject("skipped")
        .put("streamId", skipped.streamId())
        .put("sequenceNumber", skipped.sequenceNumber())
        .put("eventType", skipped.eventType())
        .put("message", skipped.message());
    out().println(json ? report : name + ": skipped " + Words.printable(skipped.toString()));
    return true;
  }
}
