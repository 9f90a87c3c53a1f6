package dev.twofold.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Closer;
import dev.twofold.runtime.Operations;
import dev.twofold.runtime.model.ParkedEvent;
import dev.twofold.runtime.model.ProjectionFailedException;
import dev.twofold.testing.internal.host.Fixtures;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "parked",
    description = "List, retry or skip the events that --park-failures set aside.",
    subcommands = {
      ParkedCommand.ListEvents.class,
      ParkedCommand.Retry.class,
      ParkedCommand.Skip.class
    })
final class ParkedCommand {
  private static final int PAGE_SIZE = 1000;

  private ParkedCommand() {}

  abstract static class ParkedTask extends RuntimeTask {
    @Parameters(index = "0", paramLabel = "NAME", description = "The projection.")
    String name = "";

    @Parameters(
        index = "1",
        arity = "0..1",
        paramLabel = "PARTITION",
        description = "Only this partition's events.")
    @Nullable String partition;

    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    final Stream<ParkedEvent> parked(Operations operations) {
      return Stream.iterate(
              operations.parked(0, PAGE_SIZE),
              page -> !page.isEmpty(),
              page -> operations.parked(page.getLast().number() + 1, PAGE_SIZE))
          .flatMap(List::stream)
          .filter(event -> partition == null || partition.equals(event.partition()));
    }
  }

  @Command(name = "list", description = "List parked events in order, each with its cause.")
  static final class ListEvents extends ParkedTask {
    @Override
    boolean perform(Closer resources) throws IOException {
      Stream<ParkedEvent> events = parked(openStored(resources).operations(name));
      if (json) {
        JsonOutput.print(out(), generator -> write(events.iterator(), generator));
        return true;
      }
      events.forEach(parked ->
          out()
              .println(
                  Words.printable(
                      parked.event()
                          + ", partition \""
                          + parked.partition()
                          + "\": "
                          + Objects.requireNonNullElse(
                              parked.cause(), "waits behind an earlier event"))));
      return true;
    }

    private static void write(Iterator<ParkedEvent> events, JsonGenerator json) throws IOException {
      json.writeStartObject();
      json.writeArrayFieldStart("parked");
      while (events.hasNext()) {
        ParkedEvent parked = events.next();
        json.writeRawValue(
            Fixtures.toJson(parked.event())
                .put("sequenceNumber", parked.event().sequenceNumber())
                .put("partition", parked.partition())
                .put("cause", parked.cause())
                .toString());
      }
      json.writeEndArray();
      json.writeEndObject();
    }
  }

  @Command(name = "retry", description = "Handle parked events again, in order.")
  static final class Retry extends ParkedTask {
    @Override
    boolean perform(Closer resources) throws IOException {
      Operations operations = openStored(resources).operations(name);
      boolean allHandled = true;
      ObjectNode report = JsonOutput.object();
      for (String key : parked(operations).map(ParkedEvent::partition).distinct().toList()) {
        try {
          long handled = operations.retryParked(key);
          report.putObject(key).put("handled", handled);
          if (!json) {
            out()
                .println(
                    Words.printable("\"" + key + "\": ")
                        + Words.count(handled, "event")
                        + " handled");
          }
        } catch (ProjectionFailedException again) {
          err().println("twofold: " + again.getMessage());
          report.putObject(key).put("fault", again.fault().toString());
          allHandled = false;
        }
      }
      if (json) {
        out().println(report);
      }
      return allHandled;
    }
  }

  @Command(
      name = "skip",
      description = "Drop a partition's first parked event, and handle its later ones.")
  static final class Skip extends ParkedTask {
    @Override
    boolean perform(Closer resources) throws IOException {
      long handled =
          openStored(resources)
              .operations(name)
              .skipParked(Objects.requireNonNullElse(partition, ""));
      out()
          .println(
              json
                  ? JsonOutput.object().put("dropped", 1).put("handled", handled)
                  : "1 event dropped, " + Words.count(handled, "event") + " handled");
      return true;
    }
  }
}
