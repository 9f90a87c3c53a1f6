package dev.twofold.cli;

import com.google.common.collect.Iterables;
import com.google.common.io.Closer;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The event file that a projection is tried on. */
final class FixtureOptions implements Configurable {
  static final String DESCRIPTION = "An event file that the config file names.";

  @Option(names = "--events", paramLabel = "FILE", description = EventOptions.FILE_DESCRIPTION)
  @Nullable Path file;

  @Option(
      names = "--fixture",
      paramLabel = "NAME",
      description = DESCRIPTION + " Default: the one with the projection's name, or the only one.")
  @Nullable String name;

  private Map<String, Path> named = Map.of();

  @Override
  public void configure(ConfigFile config, Task command) {
    file = fileOf(file, name, config, command);
    named = file == null ? config.fixtures() : Map.of();
    if (file == null && named.isEmpty()) {
      throw command.wrongUsage(
          "Give the events with --events FILE, or name them under [fixtures] in " + config.file());
    }
  }

  /** Returns the file that {@code --events} or {@code --fixture} gives. */
  static @Nullable Path fileOf(
      @Nullable Path events, @Nullable String fixture, ConfigFile config, Task command) {
    if (events != null && fixture != null) {
      throw command.wrongUsage("Give either --events or --fixture, not both");
    }
    return fixture == null ? events : config.fixture(fixture);
  }

  /** Saves standard input or a pipe, for as long as the resources last. */
  void makeRereadable(Closer resources) throws IOException {
    if (file != null) {
      file = EventOptions.rereadable(file, resources);
    }
  }

  /** Returns the files that {@link #assign} chooses from. */
  List<Path> files() {
    return file != null ? List.of(file) : List.copyOf(named.values());
  }

  /** Returns each projection's events. One that has none is left out with a note, unless needed. */
  Map<ProjectionDefinition<?>, Path> assign(
      List<ProjectionDefinition<?>> projections, boolean eachIsNeeded, Task command) {
    Map<ProjectionDefinition<?>, Path> assigned = new LinkedHashMap<>();
    for (ProjectionDefinition<?> projection : projections) {
      Path events =
          files().size() == 1 ? Iterables.getOnlyElement(files()) : named.get(projection.name());
      if (events != null) {
        assigned.put(projection, events);
      }
    }
    if (assigned.size() < projections.size() && (eachIsNeeded || assigned.isEmpty())) {
      throw command.wrongUsage(
          "Choose the events with --fixture. There are: " + String.join(", ", named.keySet()));
    }
    projections.stream()
        .filter(projection -> !assigned.containsKey(projection))
        .forEach(
            left -> command.err().println(left.name() + " is left out: no fixture has its name"));
    return assigned;
  }
}
