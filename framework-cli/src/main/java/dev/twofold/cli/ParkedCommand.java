package dev.twofold.cli;

import com.google.common.io.Closer;
import dev.twofold.runtime.Operations;
import dev.twofold.runtime.model.ParkedEvent;
import dev.twofold.runtime.model.ProjectionFailedException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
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

    final Stream<ParkedEvent> parked(Operations operations) {
      return Stream.iterate(
              operations.parked(0, PAGE_SIZE),
              page -> !page.isEmpty(),
              page -> operations.parked(page.get(page.size() - 1).number() + 1, PAGE_SIZE))
          .flatMap(List::stream)
          .filter(event -> partition == null || partition.equals(event.partition()));
    }
  }

  @Command(name = "list", description = "List parked events in order, each with its cause.")
  static final class ListEvents extends ParkedTask {
    @Override
    boolean perform(Closer resources) throws IOException {
      parked(openStored(resources).operations(name))
          .forEach(
              parked ->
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
  }

  @Command(name = "retry", description = "Handle parked events again, in order.")
  static final class Retry extends ParkedTask {
    @Override
    boolean perform(Closer resources) throws IOException {
      Operations operations = openStored(resources).operations(name);
      boolean allHandled = true;
      for (String key : parked(operations).map(ParkedEvent::partition).distinct().toList()) {
        try {
          out()
              .println(
                  Words.printable("\"" + key + "\": ")
                      + Words.count(operations.retryParked(key), "event")
                      + " handled");
        } catch (ProjectionFailedException again) {
          err().println("twofold: " + again.getMessage());
          allHandled = false;
        }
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
      out().println("1 event dropped, " + Words.count(handled, "event") + " handled");
      return true;
    }
  }
}
