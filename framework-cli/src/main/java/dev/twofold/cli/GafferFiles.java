package dev.twofold.cli;

import com.google.common.collect.Iterators;
import com.google.common.io.MoreFiles;
import dev.twofold.runtime.internal.replay.Router;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.host.Fixtures;
import dev.twofold.testing.internal.host.GafferConfig;
import dev.twofold.testing.internal.host.GafferEvents;
import dev.twofold.testing.internal.host.Script;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Hands a build's scripts and named fixtures to gaffer. Each script gets its own copy of a fixture,
 * since gaffer applies no source filter, reads only arrays, and has other defaults.
 */
final class GafferFiles {
  private static final String FOLDER = "gaffer-fixtures";

  private GafferFiles() {}

  /** Writes the copies into a directory, and returns the configuration that names them. */
  static GafferConfig write(
      List<ProjectionDefinition<?>> scripted, Map<String, Path> fixtures, Path directory)
      throws IOException {
    GafferConfig config = new GafferConfig();
    for (ProjectionDefinition<?> projection : scripted) {
      config.add(Script.of(projection), projection.scriptResource());
      for (Map.Entry<String, Path> fixture : fixtures.entrySet()) {
        String copy = FOLDER + "/" + projection.name() + "/" + fixture.getKey() + ".json";
        if (copyHandled(projection, fixture.getValue(), directory.resolve(copy))) {
          config.addFixture(fixture.getKey(), copy);
        }
      }
    }
    return config;
  }

  /** Returns where the copies are below a directory. */
  static Path folderIn(Path directory) {
    return directory.resolve(FOLDER);
  }

  private static boolean copyHandled(ProjectionDefinition<?> projection, Path from, Path to)
      throws IOException {
    Router router = new Router(projection);
    try (Fixtures events = Fixtures.open(from)) {
      Iterator<SourceEvent> handled =
          Iterators.filter(events, event -> router.route(event) != Router.Route.SKIP);
      if (!handled.hasNext()) {
        return false;
      }
      MoreFiles.createParentDirectories(to);
      GafferEvents.write(() -> handled, to);
      return true;
    }
  }
}
